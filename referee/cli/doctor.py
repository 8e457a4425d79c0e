"""`referee doctor`: checks the box, and says how to mend what fails."""

import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from referee.table.checkup import Finding

MARKS = {
    "ok": ("ok", "green"),
    "warning": ("warning", "yellow"),
    "failed": ("FAILED", "red"),
    "missing": ("MISSING", "red"),
    "absent": ("missing", "yellow"),
    "skipped": ("skipped", "dim"),
}


def command(
    camera: Annotated[
        str | None,
        typer.Option(help="pi, a webcam's number, a video, a folder of pictures, or none."),
    ] = None,
    seats: Annotated[int, typer.Option(min=1, max=8, help="How many seats are wired.")] = 8,
    press: Annotated[
        bool | None,
        typer.Option(help="Have you try each button and light. Default: when run in a terminal."),
    ] = None,
    wait: Annotated[float, typer.Option(min=0.1, help="Seconds to wait for each press.")] = 10,
    json: Annotated[bool, typer.Option("--json", help="Print a JSON line for each check.")] = False,
) -> None:
    """Check the camera, light, pins, scanner, power, disk and network, and say what to mend.

    Lay a card face up on the mat first. The exit status is 1 if a check fails.
    """
    import msgspec

    someone_there = sys.stdin.isatty() if press is None else press
    failures = 0
    for finding in _findings(camera, seats, wait, _ask if someone_there else None):
        failures += finding.stops_play
        if json:
            print(msgspec.json.encode(finding).decode(), flush=True)
        else:
            _show(finding)
    if not json:
        print(f"\n{failures} to mend." if failures else "\nNothing failed.")
    raise typer.Exit(1 if failures else 0)


def _findings(
    camera: str | None, seats: int, wait: float, ask: Callable[[str], None] | None
) -> Iterator["Finding"]:
    from referee.home import data_folder
    from referee.table import checkup, checkup_camera, checkup_panel

    yield from checkup_camera.check_camera(camera)
    yield checkup_camera.check_scanner()
    yield checkup.check_power()  # straight after the scanner, which draws the most
    yield checkup.check_disk(data_folder())
    yield from checkup.check_journal(data_folder())
    yield checkup.check_network()
    yield checkup.check_voice()
    yield from checkup_panel.check_panel(seats, wait, ask)


def _ask(request: str) -> None:
    print(f"> {request}", file=sys.stderr, flush=True)


def _show(finding: "Finding") -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    row = Table.grid(Column(width=9), Column(width=16), Column(overflow="fold"))
    words = Text(finding.say)
    if finding.cure:
        words.append(f"\n{finding.cure}", "cyan")
    row.add_row(Text(*MARKS[finding.status]), finding.check, words)
    Console().print(row)
