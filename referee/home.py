"""Where games, decks and settings are kept."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from referee.errors import BadInput

DISK_CURE = (
    "Free some space, or set REFEREE_HOME to a folder that you can write to. "
    "An SD card that has turned read-only is worn out: copy the folder to a new one."
)


def data_folder() -> Path:
    return Path(os.environ.get("REFEREE_HOME") or user_data_path("llama-referee"))


def cannot_save(folder: Path, error: OSError) -> str:
    return f"Nothing can be saved in {folder}: {error.strerror or error}."


@contextmanager
def saving_in(folder: Path) -> Iterator[None]:
    """Explains a write that the disk refuses."""
    try:
        yield
    except OSError as error:
        raise BadInput(f"{cannot_save(folder, error)} {DISK_CURE}") from error


def check_can_save() -> None:
    """For before long work, which would be wasted."""
    with saving_in(folder := data_folder()):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(bytes(4096))


def check_file_name(out: Path) -> None:
    if out.is_dir() or not out.parent.is_dir():
        raise BadInput(f"Cannot write {out}. Name a file in a folder that exists.")
