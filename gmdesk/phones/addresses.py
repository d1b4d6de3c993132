"""Which of this computer's addresses a phone in the same room is likeliest to reach."""

import re
from collections.abc import Iterable
from ipaddress import ip_address
from typing import Literal

from msgspec import Struct

Medium = Literal["wifi", "cable", "virtual", "other"]
# Most systems report a container's bridge, and some VPNs, as an ordinary cable.
_VPN = re.compile(r"^(tun|tap|utun|wg|ppp|ipsec|zt)|vpn|tailscale|zerotier|wireguard|nordlynx|hamachi", re.I)
_CONTAINER = re.compile(r"^(br-|veth|virbr|lx[cd]|cni|bridge\d)|docker|podman|vmnet|vmware|vbox|virtual|wsl", re.I)
_BEST_FIRST = ("Wi-Fi", "cable", "other network", "no router", "VPN", "virtual network", "this computer only")


class Interface(Struct, frozen=True):
    name: str
    address: str
    medium: Medium

    @property
    def kind(self) -> str:
        address = ip_address(self.address)
        if address.is_loopback:
            return "this computer only"
        if _CONTAINER.search(self.name):
            return "virtual network"
        if _VPN.search(self.name) or self.medium == "virtual":
            return "VPN"
        if address.is_link_local:
            return "no router"
        return {"wifi": "Wi-Fi", "cable": "cable"}.get(self.medium, "other network")


LOOPBACK = Interface("loopback", "127.0.0.1", "other")


def best_first(interfaces: Iterable[Interface]) -> list[Interface]:
    """Never empty. Within one kind, a home network's address goes before a public one."""
    ranked = sorted(interfaces, key=lambda one: (_BEST_FIRST.index(one.kind), not ip_address(one.address).is_private))
    return ranked or [LOOPBACK]


def authority(host: str, port: int) -> str:
    """As a browser writes it in a Host header."""
    name = f"[{host}]" if ":" in host else host
    return name.lower() if port == 80 else f"{name.lower()}:{port}"
