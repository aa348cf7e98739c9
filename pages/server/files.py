"""Sending a download to the person it was made for: a small one from memory, else from disk."""

import threading
from urllib.parse import quote

import cachetools
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from lexiscope.engine.jobs.downloads import download_folder
from lexiscope.engine.workspace.people import MEGABYTE, Person
from lexiscope.pages.server.gate import PERSON_HEADER

AS_IS = {"content-encoding": "identity"}  # compressing large files anew would stall the server
BINARY = "application/octet-stream"

_held: cachetools.TTLCache[tuple[Person, str], bytes] = cachetools.TTLCache(
    300 * MEGABYTE, ttl=300, getsizeof=len
)
_lock = threading.Lock()


def hold_file(person: Person, token: str, content: bytes) -> None:
    """In memory, so that small results can be taken away even when the disk is full."""
    with _lock:
        _held[person, token] = content


def send_file(request: Request) -> Response:
    person = Person(request.headers[PERSON_HEADER])
    token = request.path_params["token"]
    name = request.path_params["name"]
    headers = AS_IS | {
        "cache-control": "no-store",
        "content-disposition": f"attachment; filename*=utf-8''{quote(name, safe='')}",
    }
    with _lock:
        content = _held.get((person, token))
    if content is not None:
        return Response(content, headers=headers, media_type=BINARY)
    if token.isalnum():
        for path in download_folder(person, token).glob("*"):
            if path.name == name:
                return FileResponse(path, headers=headers, media_type=BINARY)
    return PlainTextResponse("This file is no longer here. Press its button again.", 404)
