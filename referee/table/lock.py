"""Keeps a second referee away from a data folder that is in use."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.errors import BadInput
from referee.home import saving_in


@contextmanager
def sole_referee(folder: Path) -> Iterator[None]:
    """Locks the folder itself, which needs no writing. The lock dies with the process."""
    with saving_in(folder):
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(
                f"Another referee is already running with the games in {folder}. Stop it first."
            ) from None
        yield
    finally:
        os.close(handle)
