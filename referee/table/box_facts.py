"""What the pages tell of the box itself: its address, its health and its tunes."""

from ipaddress import ip_address

from referee.devices import network
from referee.devices.cues import TUNES, Cue, Note
from referee.home import data_folder
from referee.table.checkup import Finding, check_disk, check_network, check_power, check_voice


def tunes() -> dict[Cue, tuple[Note, ...]]:
    return TUNES


def page_url(listening_on: str, port: int) -> str:
    address = ip_address(listening_on)
    if address.is_unspecified:
        address = ip_address(next(iter(network.addresses()), "127.0.0.1"))
    return network.page_address(f"[{address}]" if address.version == 6 else str(address), port)


def health() -> list[Finding]:
    """The doctor's checks that can run beside a game."""
    findings = check_disk(data_folder()), check_power(), check_network(), check_voice()
    return [finding for finding in findings if finding.status != "skipped"]
