"""The `referee` command. Each subcommand is the `command` function of a module here."""

import sys
from importlib import import_module

import typer

from referee.errors import BadInput

COMMANDS = (
    "run", "demo", "teach", "decks", "scan", "watch", "replay", "games", "simulate", "print",
    "sign", "doctor",
)  # fmt: skip


def main() -> None:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback(help="Referee a physical card game with a camera, buttons and a buzzer.")(
        lambda: None
    )
    # Loading only the command asked for keeps the vision stack out of those that need none.
    for name in [word for word in sys.argv[1:2] if word in COMMANDS] or COMMANDS:
        app.command(name)(import_module(f"referee.cli.{name}").command)
    try:
        app(prog_name="referee")
    except (BadInput, OSError) as error:
        typer.echo(f"referee: {error}", err=True)  # here `print` is the subcommand's module
        sys.exit(2)
