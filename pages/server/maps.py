"""A large map's points and labels, which its browser fetches instead of getting at every rerun."""

from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import msgspec
import numpy as np
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from lexiscope.engine.workspace.people import Person
from lexiscope.pages.server.files import AS_IS
from lexiscope.pages.server.gate import PERSON_HEADER

if TYPE_CHECKING:
    from lexiscope.engine.flows.map_rows import LabelledRows

GONE = "This map is no longer open. Reload the page."


@dataclass(frozen=True, eq=False)
class Offer:
    spec: str
    items: "LabelledRows"


_offers: WeakValueDictionary[tuple[Person, str], Offer] = WeakValueDictionary()


def offer_map(person: Person, id: str, spec: str, items: "LabelledRows") -> Offer:
    """It is served to this person for as long as anything holds the result."""
    return _offers.setdefault((person, id), Offer(spec, items))


def map_routes(base: str) -> list[Route]:
    return [Route(f"{base}/maps/{{id}}", _answer, methods=["GET", "POST"])]


async def _answer(request: Request) -> Response:
    """GET gives the scene. POST gives the labels of a JSON list of rows."""
    offer = _offers.get((Person(request.headers[PERSON_HEADER]), request.path_params["id"]))
    if offer is None:
        return PlainTextResponse(GONE, 404)
    if request.method == "POST":
        return await run_in_threadpool(_labels, offer.items, await request.body())
    return Response(offer.spec, headers=AS_IS, media_type="application/json")


def _labels(items: "LabelledRows", body: bytes) -> Response:
    from lexiscope.engine.figures.scene import LONGEST_LABEL, MOST_SAVED

    try:
        rows = np.array(msgspec.json.decode(body, type=list[int]), np.intp)
    except (msgspec.DecodeError, OverflowError):
        return PlainTextResponse("Send a list of row numbers.", 400)
    if len(rows) > MOST_SAVED or not items.holds(rows):
        return PlainTextResponse(f"Ask for up to {MOST_SAVED:,} rows of this map.", 400)
    labels = [label[:LONGEST_LABEL] for label in items.labels_of(rows)]
    return Response(msgspec.json.encode(labels), media_type="application/json")
