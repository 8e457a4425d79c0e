"""The `referee` command. Each subcommand is the `command` function of a module here."""

import errno
import os
import sys
from importlib import import_module
from io import TextIOWrapper

import typer

from referee.errors import BadInput

COMMANDS = (
    "run", "demo", "teach", "decks", "scan", "watch", "replay", "games", "simulate", "print",
    "sign", "doctor",
)  # fmt: skip
# The referee explains a camera's trouble itself, and a box would log OpenCV's at every retry.
QUIET_OPENCV = {"OPENCV_LOG_LEVEL": "OFF", "OPENCV_FFMPEG_LOGLEVEL": "-8"}
CURES = {errno.ENOSPC: "Free some space.", errno.EROFS: "Use a disk that can be written to."}
HELP = """Referee a physical card game with a camera, buttons and a buzzer.

Start with `referee demo`, which needs no hardware. `referee COMMAND --help` says more."""


def main() -> None:
    os.environ.update(QUIET_OPENCV | dict(os.environ))
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # for names that the terminal cannot show
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(help=HELP)(lambda: None)
    # Loading only the command asked for keeps the vision stack out of those that need none.
    for name in [word for word in sys.argv[1:2] if word in COMMANDS] or COMMANDS:
        app.command(name)(import_module(f"referee.cli.{name}").command)
    try:
        app(prog_name="referee")
    except (BadInput, OSError) as error:
        typer.echo(f"referee: {_explained(error)}", err=True)  # here `print` is a submodule
        sys.exit(2)


def _explained(error: BadInput | OSError) -> str:
    if isinstance(error, BadInput) or error.errno is None:
        return str(error)
    where = f"{error.filename}: " if error.filename else ""
    cure = CURES.get(error.errno, "Check the name, and that this user may use it.")
    return f"{where}{error.strerror}. {cure}"
