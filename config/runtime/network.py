"""The names and addresses at which this machine can be reached."""

import os
import socket
from ipaddress import IPv4Address

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun")


def lan_addresses() -> list[str]:
    """IPv4 addresses that other devices may reach, the likeliest home network first."""
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not str(pair[1]).startswith("192.168.")))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def own_hosts() -> list[str]:
    name = socket.gethostname()
    return ["localhost", "127.0.0.1", "[::1]", "0.0.0.0", name, f"{name}.local", *lan_addresses()]


def process_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"
