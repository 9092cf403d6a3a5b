"""Where phones can reach this computer. Its addresses are read, and nothing is sent."""

import re
import socket
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

from leafgui import LeafguiError

_USUAL_PORT = 8642
NO_NETWORK = "This computer is on no local network. Join the class’s Wi-Fi, or a phone’s hotspot."

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|u?tun|tap|wg|tailscale)|vmware|virtualbox|vpn|hyper-v",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class OwnAddress:
    """One of this computer's IPv4 addresses, and the name of its adapter."""

    address: str
    name: str

    @property
    def is_local(self) -> bool:
        """Whether it is out of the internet's reach."""
        return not IPv4Address(self.address).is_global


@dataclass(frozen=True)
class Endpoint:
    """Where to listen. With a `port` of 0 any will do, and with None the usual one is preferred."""

    address: str
    port: int | None = None

    @classmethod
    def read(cls, text: str) -> "Endpoint":
        address, colon, port = text.replace("localhost", "127.0.0.1").partition(":")
        with suppress(ValueError):
            if not colon or 0 <= int(port) < 1 << 16:
                return cls(str(IPv4Address(address)), int(port) if colon else None)
        raise LeafguiError(f"{text} is not an address such as 192.168.1.20 or 192.168.1.20:8642.")

    def listen(self, earlier_port: int) -> socket.socket:
        """A resumed game goes back to its `earlier_port`, where the phones are looking for it."""
        if not self.port and (preferred := earlier_port or (self.port is None and _USUAL_PORT)):
            with suppress(OSError):
                return socket.create_server((self.address, preferred))
        try:
            return socket.create_server((self.address, self.port or 0))
        except OSError as error:
            raise LeafguiError(f"Cannot listen on {self.address}: {error.strerror}.") from error

    def public_address(self) -> str:
        """The one to give to phones."""
        return class_network().address if IPv4Address(self.address).is_unspecified else self.address


def networks() -> list[OwnAddress]:
    """The likeliest to hold a class first."""
    found = [
        OwnAddress(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not IPv4Address(each.ip).is_loopback
    ]
    return sorted(found, key=_unlikeliness)


def class_network() -> OwnAddress:
    """Never one that faces the internet, which the teacher must choose by name."""
    if local := [network for network in networks() if network.is_local]:
        return local[0]
    raise LeafguiError(NO_NETWORK)


def _unlikeliness(network: OwnAddress) -> tuple[bool, ...]:
    unassigned = IPv4Address(network.address).is_link_local
    return unassigned, bool(_VIRTUAL.search(network.name)), not network.is_local
