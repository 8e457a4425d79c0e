"""`referee games`"""

from contextlib import closing
from typing import Annotated

import msgspec
import typer

from referee.errors import BadInput
from referee.home import data_folder
from referee.rules.record import write_record
from referee.table.journal import Journal


def command(
    number: Annotated[int | None, typer.Argument(min=1, max=2**31, help="Print its record.")] = None,
    last: Annotated[int, typer.Option(min=1, max=2**31, help="How many games to list.")] = 20,
    json: Annotated[bool, typer.Option("--json", help="List the games as JSON Lines.")] = False,
) -> None:
    """List the stored games, or print one as a record that `referee replay` reads."""
EXPORT
