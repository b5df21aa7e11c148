"""Which IP addresses count as one, since whoever has one of them can use the rest."""

import ipaddress

LOOPBACK = ("127.0.0.1", "::1")


def subscriber_of(address: str) -> str:
    """One home or machine has an IPv4 address, or a whole IPv6 /64."""
    return _network(address, {4: 32, 6: 64})


def site_of(address: str) -> str:
    """The block that one firm, school or tunnel is commonly given."""
    return _network(address, {4: 24, 6: 48})


def _network(address: str, bits_by_version: dict[int, int]) -> str:
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return address
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return str(ipaddress.ip_network((ip.packed, bits_by_version[ip.version]), strict=False))
