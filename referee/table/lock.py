"""Keeps a second referee away from a data folder that is in use."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee.errors import BadInput


@contextmanager
def sole_referee(folder: Path) -> Iterator[None]:
    """The kernel lets go of the lock when the process dies, however it dies."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = (folder / "referee.lock").open("a")
    except OSError as error:
        raise BadInput(
            f"Games cannot be saved in {folder}: {error.strerror}. "
            "Mend that, or set REFEREE_HOME to a folder that can be written to."
        ) from error
    with file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(
                f"Another referee is already running with the games in {folder}. Stop it first."
            ) from None
        yield
