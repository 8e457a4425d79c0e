"""What several commands say and show in the same way."""

from typing import TYPE_CHECKING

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
