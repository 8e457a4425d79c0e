"""`referee sign`: a printable sheet of QR codes that lead phones to the box."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from referee.devices.board import on_a_pi
from referee.errors import BadInput
from referee.home import check_file_name


def command(
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="Where to write the PDF.")],
    name: Annotated[
        str | None, typer.Option(help="The box's host name. Default: this machine's.")
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="Default: 80 for a box, and 8000 for this laptop."),
    ] = None,
    wifi: Annotated[str | None, typer.Option(help="Add a code that joins this network.")] = None,
    wifi_password: Annotated[
        str | None, typer.Option(envvar="REFEREE_WIFI_PASSWORD", help="That network's password.")
    ] = None,
    wifi_address: Annotated[
        str | None, typer.Option(help="The box's fixed address on that network.")
    ] = None,
) -> None:
    """Make a sheet of QR codes to print and stand beside the box."""
    import segno
    from segno.helpers import make_wifi_data

    from referee.devices.network import addresses, local_name, page_address
    from referee.printing.sign import Notice, write_sign

    check_file_name(out)
    if wifi_password and not wifi:
        raise BadInput("That password needs its network. Name it with --wifi.")
    port = port or (80 if name or on_a_pi() else 8000)
    host = _host(name) if name else local_name()
    page = page_address(host, port)
    notices = [Notice("Follow the game", ("Scan this, or open", page), page)]
    if wifi:
        if len(wifi.encode()) > 32 or len(wifi_password or "") > 64:
            raise BadInput("A Wi-Fi name has at most 32 bytes, and its password at most 64.")
        code = make_wifi_data(wifi, wifi_password, "WPA" if wifi_password else None)
        lines = (f"Network: {wifi}", f"Password: {wifi_password or 'none'}")
        notices.append(Notice("Not on the box's Wi-Fi?", lines, code))
    if wifi_address:
        fixed = page_address(_host(wifi_address), port)
        lines = ("If the first code fails there, open", fixed)
        notices.append(Notice("On that Wi-Fi", lines, fixed))
    write_sign(out, notices)

    if sys.stdout.isatty():
        segno.make_qr(page).terminal(compact=True)
    others = [] if name else [page_address(address, port) for address in addresses()]
    print(f"The page is at {' or '.join([page, *others])}")
    print(f"Print {out} and stand it beside the box.")


def _host(name: str) -> str:
    host = name.strip().lower()
    if not re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,99}", host):
        raise BadInput(f"'{name}' is not a host name. Give one such as llama or 10.42.0.1.")
    return host if "." in host else f"{host}.local"
