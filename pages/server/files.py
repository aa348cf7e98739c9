"""Sending large files: a download to the person it was made for, and Plotly's script."""

import gzip
import threading
from functools import cache
from importlib.resources import files
from urllib.parse import quote

import cachetools
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from lexiscope.engine.jobs.downloads import download_folder
from lexiscope.engine.workspace.people import MEGABYTE, OWNER, Person
from lexiscope.pages.server.gate import PERSON_HEADER

AS_IS = {"content-encoding": "identity"}  # compressing large files anew would stall the server
BINARY = "application/octet-stream"
PLOTLY = files("plotly") / "package_data" / "plotly.min.js"

_held: cachetools.TTLCache[tuple[Person, str], bytes] = cachetools.TTLCache(
    300 * MEGABYTE, ttl=300, getsizeof=len
)
_lock = threading.Lock()
_compressing = threading.Lock()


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


def send_plotly(request: Request) -> Response:
    """A hall of phones shares one network, so visitors get a copy that is compressed once."""
    takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
    if request.headers[PERSON_HEADER] == OWNER or not takes_gzip:
        return FileResponse(str(PLOTLY), headers=AS_IS)
    with _compressing:
        content = _compressed_plotly()
    headers = {"content-encoding": "gzip", "cache-control": "private, max-age=86400"}
    return Response(content, headers=headers, media_type="text/javascript")


@cache
def _compressed_plotly() -> bytes:
    return gzip.compress(PLOTLY.read_bytes(), compresslevel=6)
