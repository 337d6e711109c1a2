"""The address at which other phones reach this server."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request

from companion.web.settings import Settings

EVERYWHERE = "0.0.0.0"
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "virtual",
    "tun",
    "tailscale",
    "wg",
)


def network_address() -> str | None:
    """This machine's likeliest address on the home network. Nothing is sent to find it."""
    found = [
        (any(sign in adapter.nice_name.lower() for sign in _VIRTUAL), ip_address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    usable = [
        (virtual, not str(ip).startswith("192.168."), not ip.is_private, str(ip))
        for virtual, ip in found
        if not (ip.is_loopback or ip.is_link_local)
    ]
    return min(usable)[-1] if usable else None


def is_local(host: str | None) -> bool:
    try:
        address = ip_address(host or "")
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def address_of(settings: Settings, host: str, port: int) -> str:
    """Where a server that listens on this host and port is found today."""
    if settings.public_url:
        return settings.public_url.rstrip("/")
    if host in (EVERYWHERE, "::"):
        host = network_address() or "localhost"
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def own_origin() -> str:
    """The address for whoever made this request."""
    return str(current_app.extensions["settings"].public_url or request.host_url).rstrip("/")


def shared_origin() -> str:
    """The address to hand to another phone, which localhost is not."""
    own = urlsplit(own_origin())
    listening = current_app.config.get("LISTENING")
    if listening and is_local(own.hostname) and not is_local_only():
        return address_of(current_app.extensions["settings"], *listening)
    return own.geturl()


def is_local_only() -> bool:
    """Whether the server listens to this machine alone, with nothing in front of it."""
    host, _ = current_app.config.get("LISTENING", (EVERYWHERE, 0))
    return is_local(urlsplit(own_origin()).hostname) and host not in (EVERYWHERE, "::")
