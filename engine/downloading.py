"""Fetching a file that the user asked for, with a plain message when that fails."""

import http.client
import urllib.error
import urllib.request
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from lexiscope.engine.errors import Refusal

TIMEOUT_SECONDS = 20


@contextmanager
def download(url: str, title: str) -> Iterator[http.client.HTTPResponse]:
    """The open response. Whatever goes wrong in reading it is blamed on the download."""
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            yield response
    except urllib.error.HTTPError as problem:
        raise Refusal(
            f"The download site answered with error {problem.code}. Try again later."
        ) from problem
    except urllib.error.URLError as problem:
        raise Refusal(
            f"“{title}” could not be downloaded: this computer seems to be offline. "
            "Connect and try again, or import a copy that you have."
        ) from problem
    except (Refusal, OSError, EOFError, zlib.error, http.client.HTTPException) as problem:
        raise Refusal(
            f"The download of “{title}” broke off or was damaged. Try again."
        ) from problem
