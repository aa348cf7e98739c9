"""Every request passes here: its host is checked, and its cookie says whose workspace it gets."""

import secrets
from fnmatch import fnmatch
from urllib.parse import quote, urlsplit

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from lexiscope.engine.jobs.sign_in import remove_sign_in_page
from lexiscope.engine.workspace.people import MEGABYTE, OWNER, Person, owner_key
from lexiscope.pages.server.welcome import LOOPBACK

PERSON_HEADER = "x-lexiscope-person"
OWNER_COOKIE = "lexiscope_owner"
VISITOR_COOKIE = "lexiscope_visitor"
TOKEN_LENGTH = 43  # 32 random bytes, in Base64
YEAR = 365 * 86_400


def cookie(name: str, value: str, *, secure: bool) -> str:
    carrier = Response()
    carrier.set_cookie(name, value, YEAR, secure=secure, httponly=True, samesite="lax")
    return carrier.headers["set-cookie"]


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.key = owner_key()
        on_loopback = st.get_option("server.address") in LOOPBACK
        self.hosts = st.get_option("server.allowedHosts") or (LOOPBACK if on_loopback else ["*"])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        token = request.cookies.get(VISITOR_COOKIE, "")
        if len(token) != TOKEN_LENGTH:
            token = secrets.token_urlsafe(32)
        is_owner = self._is_key(request.cookies.get(OWNER_COOKIE)) and _from_the_app(request)
        person = Person(OWNER) if is_owner else Person.with_cookie(token)
        MutableHeaders(scope=scope)[PERSON_HEADER] = person.name
        is_page = scope["type"] == "http" and "text/html" in request.headers.get("accept", "")

        async def send_with_cookie(message: Message) -> None:
            if is_page and message["type"] == "http.response.start":
                renewed = cookie(VISITOR_COOKIE, token, secure=scope["scheme"] == "https")
                MutableHeaders(scope=message).append("set-cookie", renewed)
            await send(message)

        answer = self._refusal(request, person)
        if answer and scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
            return
        if is_page and not answer and "owner" in request.query_params:
            answer = self._sign_in(request)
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
            length = request.headers.get("content-length", "")
            allowed = person.limits.upload_bytes
            if not length.isdecimal() or int(length) > allowed + MEGABYTE:
                return PlainTextResponse(f"A visitor may upload {allowed / MEGABYTE:.0f} MB.", 413)
        return None

    def _sign_in(self, request: HTTPConnection) -> Response:
        """Trade the key in the address for a cookie, and go on to the same view without it."""
        if not self._is_key(request.query_params["owner"]):
            remedy = "That is not the owner's key. Copy it whole from owner.key in the workspace."
            return PlainTextResponse(remedy, 403)
        remove_sign_in_page()
        page = quote(request.url.path.rpartition("/")[2])
        query = request.url.remove_query_params("owner").query
        signed_in = cookie(OWNER_COOKIE, self.key, secure=request.url.scheme == "https")
        headers = {"set-cookie": signed_in}
        return RedirectResponse(f"./{page}?{query}".removesuffix("?"), 303, headers)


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
