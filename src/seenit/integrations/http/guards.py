"""Who may ask."""

import ipaddress
import secrets
from collections.abc import Awaitable, Callable

from fastapi import HTTPException, Request


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


async def local_host(request: Request) -> None:
    """A web page can point its own name at 127.0.0.1 (DNS rebinding), but its requests still carry that name."""
    host = request.headers.get("host", "")
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    if not is_loopback(name):
        raise HTTPException(403, "This server is on loopback, so the Host header must be localhost or its address.")


def bearer(token: str) -> Callable[[Request], Awaitable[None]]:
    async def check(request: Request) -> None:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not secrets.compare_digest(given.strip().encode("latin-1"), token.encode()):
            reason = "Send this server's token as `Authorization: Bearer TOKEN`."
            raise HTTPException(401, reason, headers={"WWW-Authenticate": "Bearer"})

    return check
