"""Keep a remote reply from steering requests into the user's own machine or network."""

import ipaddress
import socket
from contextlib import suppress
from urllib.request import getproxies, proxy_bypass

import httpx

from townvoice.errors import TownVoiceError

# IPv6 prefixes whose last 32 bits are an IPv4 address: mapped, compatible and NAT64.
IPV4_CARRIERS = [ipaddress.ip_network(prefix) for prefix in ("::ffff:0:0/96", "::/96", "64:ff9b::/96")]


class RefusedError(TownVoiceError):
    """A URL that is not fetched, whatever it might answer."""


def look_up(host: str) -> list[str]:
    """Return a host's IP addresses, or an empty list if it is unknown."""
    with suppress(OSError, UnicodeError):
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
        return list(dict.fromkeys(str(entry[4][0]) for entry in found))
    return []


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.is_site_local:
            return False
        carried = any(ip in prefix for prefix in IPV4_CARRIERS)
        ip = ipaddress.IPv4Address(ip.packed[-4:]) if carried else ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast


def private_addresses(host: str) -> frozenset[str]:
    """Return the addresses to trust for a host that the user typed: all if they are private, else none."""
    addresses = look_up(host)
    return frozenset() if any(map(is_public, addresses)) else frozenset(addresses)


class GuardedTransport(httpx.BaseTransport):
    """Checks every request, so every redirect too, and connects to the very address that it checked."""

    def __init__(self, trusted: frozenset[str]) -> None:
        self.trusted = trusted
        self.tls = httpx.create_ssl_context()
        # A pool for each name: a connection verified for one host must not serve another at its address.
        self.pools: dict[tuple[str, str | None], httpx.BaseTransport] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url, host = request.url, request.url.raw_host.decode()
        if url.scheme not in ("http", "https") or not host:
            raise RefusedError(
                f"Refused a link to a {url.scheme or 'relative'} address: only http(s) is fetched."
            )
        addresses = look_up(host)
        if not all(is_public(address) or address in self.trusted for address in addresses):
            raise RefusedError(
                f"Refused a link to {host}, a local or private address. "
                "If you trust it, give its URL to `townvoice add` yourself."
            )
        proxies = {} if proxy_bypass(host) or self.trusted.intersection(addresses) else getproxies()
        if proxy := proxies.get(url.scheme) or proxies.get("all"):
            return self._pool(host, proxy if "://" in proxy else f"http://{proxy}").handle_request(request)
        failure: httpx.TransportError = httpx.ConnectError("no such host")
        for address in addresses:
            pinned = httpx.Request(
                request.method,
                url.copy_with(host=address),
                headers=request.headers,
                stream=request.stream,
                extensions={**request.extensions, "sni_hostname": host},
            )
            try:
                return self._pool(host, None).handle_request(pinned)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                failure = error
        raise failure

    def _pool(self, host: str, proxy: str | None) -> httpx.BaseTransport:
        if (host, proxy) not in self.pools:
            self.pools[host, proxy] = httpx.HTTPTransport(verify=self.tls, proxy=proxy)
        return self.pools[host, proxy]

    def close(self) -> None:
        for pool in self.pools.values():
            pool.close()
