"""What several commands say, show and check in the same way."""

from pathlib import Path
from typing import TYPE_CHECKING

from referee.errors import BadInput
from referee.rules.games import GAMES

if TYPE_CHECKING:
    from rich.progress import Progress

ONE_OF_THE_GAMES = f"One of {', '.join(GAMES)}."


def progress_bars() -> "Progress":
    """On standard error, and only where someone is looking."""
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    console = Console(stderr=True)
    *columns, _ = Progress.get_default_columns()
    return Progress(
        *columns,
        TimeElapsedColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def check_file_name(out: Path) -> None:
    if out.is_dir() or not out.parent.is_dir():
        raise BadInput(f"Cannot write {out}. Name a file in a folder that exists.")
