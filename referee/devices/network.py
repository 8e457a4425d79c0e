"""How phones can reach the box. Nothing here sends a packet."""

import socket
from ipaddress import IPv4Address

import ifaddr

# Phones cannot reach the networks that containers and virtual machines make.
_PRIVATE_TO_THIS_MACHINE = ("docker", "br-", "veth", "virbr", "vmnet")


def local_name() -> str:
    """The name that Avahi or Bonjour answers to."""
    return f"{socket.gethostname().partition('.')[0].lower()}.local"


def addresses() -> list[str]:
    """This machine's IPv4 addresses, with those that a phone most likely shares first."""
    found = [
        IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(_PRIVATE_TO_THIS_MACHINE)
        for address in adapter.ips
        if address.is_IPv4
    ]
    reachable = [address for address in found if not address.is_loopback]
    reachable.sort(key=lambda address: (address.is_link_local, not address.is_private))
    return [str(address) for address in reachable]


def page_address(host: str, port: int) -> str:
    return f"http://{host}/" if port == 80 else f"http://{host}:{port}/"
