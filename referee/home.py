"""Where games, decks and settings are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("REFEREE_HOME") or user_data_path("llama-referee"))
