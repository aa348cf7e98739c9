"""The light pages of the hall: one for phones, and the lecturer's desk."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from lexiscope.engine.errors import Refusal
from lexiscope.engine.hall import calls
from lexiscope.engine.paths import ROOT
from lexiscope.engine.workspace.people import OWNER
from lexiscope.pages.server.gate import PERSON_HEADER, TOKEN_LENGTH, VISITOR_COOKIE
from lexiscope.pages.server.welcome import is_shared

LARGEST_BODY = 32_000  # bytes
# Plotly sets styles in place, and draws a heat map as a data address.
POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
HEADERS = {"cache-control": "no-store", "content-security-policy": POLICY}
NOT_SHARED = "There is no hall here. Start Lexiscope with --share."
NOT_OWNER = "This is the lecturer's desk. If that is you, add ?owner=KEY to this address."

Id = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class Vote(msgspec.Struct):
    poll: str
    guess: str


class Reply(msgspec.Struct):
    call: Id
    text: str


class Verdict(msgspec.Struct):
    ids: list[Id]
    accept: bool


def hall_routes(base: str) -> list[Route]:
    """The pages name all else by relative addresses, so they work under any base path."""

    def route(path: str, method: str, handler: Callable[..., Response], owner: bool) -> Route:
        endpoint = partial(_answer, handler, owner_only=owner)
        return Route(f"{base}/{path}", endpoint, methods=[method])

    return [
        route("hall", "GET", partial(_page, "hall-phone.html"), owner=False),
        route("hall/state", "GET", _phone_state, owner=False),
        route("hall/figures", "GET", _figures, owner=False),
        route("hall/vote", "POST", _vote, owner=False),
        route("hall/reply", "POST", _reply, owner=False),
        route("hall/desk", "GET", partial(_page, "hall-desk.html"), owner=True),
        route("hall/replies", "GET", _desk_state, owner=True),
        route("hall/verdict", "POST", _judge, owner=True),
    ]


async def _answer(handler: Callable[..., Response], request: Request, owner_only: bool) -> Response:
    visitor = request.headers[PERSON_HEADER]
    if not is_shared():
        return PlainTextResponse(NOT_SHARED, 404)
    if owner_only and visitor != OWNER:
        return PlainTextResponse(NOT_OWNER, 403)
    body = b""
    if request.method == "POST":
        # Without its cookie, a phone would be a new voter at every press.
        if visitor != OWNER and len(request.cookies.get(VISITOR_COOKIE, "")) != TOKEN_LENGTH:
            return PlainTextResponse("Allow cookies for this site, and reload the page.", 403)
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                return PlainTextResponse("That is far too long. Shorten it.", 413)
    try:
        return await run_in_threadpool(handler, visitor, body)
    except Refusal as refusal:
        return PlainTextResponse(str(refusal), 409)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return PlainTextResponse("That could not be read. Reload the page and try again.", 400)


def _page(name: str, visitor: str, body: bytes) -> Response:
    return HTMLResponse((ROOT / "pages" / "static" / name).read_bytes(), headers=HEADERS)


def _json(content: Any) -> Response:
    return JSONResponse(content, headers=HEADERS)


# The hall's engine is imported late: it brings every exhibit, which would slow the app's start.


def _phone_state(visitor: str, body: bytes) -> Response:
    from lexiscope.engine.hall.phones import phone_view

    return _json(phone_view(visitor))


def _figures(visitor: str, body: bytes) -> Response:
    from lexiscope.engine.hall.figures import current_figures

    return Response(current_figures(), headers=HEADERS, media_type="application/json")


def _vote(visitor: str, body: bytes) -> Response:
    from lexiscope.engine.hall.votes import vote

    sent = msgspec.json.decode(body, type=Vote)
    vote(visitor, sent.poll, sent.guess)
    return _phone_state(visitor, body)


def _reply(visitor: str, body: bytes) -> Response:
    sent = msgspec.json.decode(body, type=Reply)
    calls.reply(visitor, sent.call, sent.text)
    return _phone_state(visitor, body)


def _desk_state(visitor: str, body: bytes) -> Response:
    call = calls.current_call()
    replies = [each._asdict() for each in calls.replies()]
    return _json({"prompt": call.prompt if call else "", "replies": replies})


def _judge(visitor: str, body: bytes) -> Response:
    sent = msgspec.json.decode(body, type=Verdict)
    calls.judge(sent.ids, accept=sent.accept)
    return _desk_state(visitor, body)
