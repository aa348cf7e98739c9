"""Every request passes here: its host is checked, and its cookie says whose workspace it gets."""

import os
import secrets
from fnmatch import fnmatch
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from lexiscope.engine.workspace.people import MEGABYTE, OWNER, Person, owner_key
from lexiscope.pages.server.door import KNOCKED, LOOPBACK, knocking_page, open_door

PERSON_HEADER = "x-lexiscope-person"
OWNER_COOKIE, VISITOR_COOKIE = "lexiscope_owner", "lexiscope_visitor"
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
YEAR = 365 * 86_400


def cookie(name: str, value: str, secure: bool = False) -> str:
    carrier = Response()
    carrier.set_cookie(name, value, YEAR, secure=secure, httponly=True, samesite="lax")
    return carrier.headers["set-cookie"]


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.key = owner_key()
        on_loopback = st.get_option("server.address") in LOOPBACK
        self.hosts = st.get_option("server.allowedHosts") or (LOOPBACK if on_loopback else ["*"])
        alone = on_loopback and not os.environ.get("LEXISCOPE_SHARE")
        self.door = open_door(cookie(OWNER_COOKIE, self.key)) if alone else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        token = request.cookies.get(VISITOR_COOKIE, "")
        token = token if len(token) == 43 else secrets.token_urlsafe(32)
        is_owner = self._is_key(request.cookies.get(OWNER_COOKIE)) and _from_the_app(request)
        person = Person(OWNER) if is_owner else Person.with_cookie(token)
        MutableHeaders(scope=scope)[PERSON_HEADER] = person.name
        is_page = scope["type"] == "http" and "text/html" in request.headers.get("accept", "")

        async def send_with_cookie(message: Message) -> None:
            if is_page and message["type"] == "http.response.start":
                renewed = cookie(VISITOR_COOKIE, token, scope["scheme"] == "https")
                MutableHeaders(scope=message).append("set-cookie", renewed)
            await send(message)

        answer = self._refusal(request, person)
        if answer and scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
            return
        if is_page and not answer:
            answer = self._sign_in(request, person)
        await (answer or self.app)(scope, receive, send_with_cookie)

    def _is_key(self, offered: str | None) -> bool:
        return secrets.compare_digest((offered or "").encode(), self.key.encode())

    def _refusal(self, request: HTTPConnection, person: Person) -> Response | None:
        if not any(fnmatch(_host_name(request.headers.get("host")), host) for host in self.hosts):
            remedy = "Lexiscope does not answer to this host name. Start it with --host NAME."
            return PlainTextResponse(remedy, 400)
        origin = urlsplit(request.headers.get("origin", ""))
        if not _from_the_app(request) and origin.hostname not in LOOPBACK:
            return PlainTextResponse("Requests from other sites are refused.", 403)
        if request.scope.get("method") in ("PUT", "POST") and not person.is_owner:
            length, allowed = request.headers.get("content-length", ""), person.limits.upload_bytes
            if not length.isdecimal() or int(length) > allowed + MEGABYTE:
                return PlainTextResponse(f"A visitor may upload {allowed / MEGABYTE:.0f} MB.", 413)
        return None

    def _sign_in(self, request: HTTPConnection, person: Person) -> Response | None:
        """Make a browser the owner's: by the key in the address, or by the door."""
        if "owner" in request.query_params:
            if not self._is_key(request.query_params["owner"]):
                return PlainTextResponse("That is not the owner's key.", 403)
            headers = {"set-cookie": cookie(OWNER_COOKIE, self.key, request.url.scheme == "https")}
            return RedirectResponse("./", 303, headers)
        proxied = any(header in request.headers for header in PROXY_HEADERS)
        if self.door is None or person.is_owner or proxied or KNOCKED in request.cookies:
            return None
        page = knocking_page(request.scope["server"][1], self.door.server_port)
        return HTMLResponse(page, headers={"cache-control": "no-store"})


def _host_name(host: str | None) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _from_the_app(request: HTTPConnection) -> bool:
    """False when a page of another site, or of another port, made the request."""
    origin = request.headers.get("origin")
    return (
        origin is None
        or urlsplit(origin).netloc == request.headers.get("host")
        or origin in st.get_option("server.corsAllowedOrigins")
    )
