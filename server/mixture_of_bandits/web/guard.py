"""Who may talk to the server, and what its pages may do."""

import base64
import hashlib
import ipaddress
import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..errors import InputError, quoted
from .pages import ADD_MISSING_SLASH

_RESPONSE_HEADERS = {
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",  # After an upgrade, a page must not mix old and new scripts.
}
_SITE = re.compile(r"((?:https?://)?(?:\*\.)?[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)(?:/\S*)?")


def _site(address: str) -> str:
    """The site of an address, which may be that of a whole page."""
    if not (match := _SITE.fullmatch(address.strip().lower())):
        raise InputError(f"--allow-frame takes one site, such as https://course.example, not {quoted(address)}.")
    return match[1]


def content_policy(framing_sites: Iterable[str]) -> str:
    """Pages load nothing from elsewhere, and only `framing_sites` may show them in a frame."""
    digest = base64.b64encode(hashlib.sha256(ADD_MISSING_SLASH.encode()).digest()).decode()
    ancestors = " ".join(map(_site, framing_sites)) or "'none'"
    return (
        f"default-src 'none'; script-src 'self'; script-src-elem 'self' 'sha256-{digest}'; style-src 'self'; "
        f"img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors {ancestors}"
    )


def _host_name(authority: str) -> str:
    try:
        return (urlsplit(f"//{authority}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def _is_ip_literal(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


class Guard:
    """Refuses other sites' pages (by Origin) and DNS rebinding (by Host), for HTTP and websockets alike."""

    def __init__(self, app: ASGIApp, allowed_hosts: Iterable[str], policy: str) -> None:
        self._app, self._headers = app, {**_RESPONSE_HEADERS, "content-security-policy": policy}
        self._names = {"localhost", *map(_host_name, allowed_hosts)} - {""}

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        name = _host_name(host)
        if name not in self._names and not _is_ip_literal(name):
            return f"The host name {quoted(name)} is not allowed. To allow it, start the server with --allow-host NAME."
        if origin is not None and origin.lower() not in (f"http://{host.lower()}", f"https://{host.lower()}"):
            return f"The Origin {quoted(origin)} does not match the Host {quoted(host)}; a proxy must pass Host on."
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and scope["path"] != "/healthz":
            objection = self._objection(Headers(scope=scope))
            app = PlainTextResponse(objection, 403) if objection else app
        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)
