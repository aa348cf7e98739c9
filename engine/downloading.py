"""Fetching a file that the user asked for, with a plain message when that fails."""

import errno
import http.client
import socket
import ssl
import urllib.error
import urllib.request
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from lexiscope.engine.errors import Refusal

TIMEOUT_SECONDS = 20
OTHERWISE = "or import a copy that you have"


@contextmanager
def download(url: str, title: str) -> Iterator[http.client.HTTPResponse]:
    """The open response. Whatever goes wrong in reading it is blamed on the download."""
    import truststore

    # The system's own certificates: python.org's Python for macOS comes with none.
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS, context=context) as response:
            yield response
    except (Refusal, OSError, EOFError, zlib.error, http.client.HTTPException) as problem:
        raise explain_failure(problem, title) from problem


def explain_failure(problem: BaseException, title: str) -> Refusal:
    """The cause and the remedy, from the errors that lie under any HTTP client's own."""
    causes = list(_causes(problem))

    def was(*kinds: type[BaseException]) -> bool:
        return any(isinstance(cause, kinds) for cause in causes)

    if was(ssl.SSLCertVerificationError):
        return Refusal(
            f"“{title}” was not downloaded: this computer does not trust the site's certificate. "
            f"Check the computer's date, sign in to the network or try another, {OTHERWISE}."
        )
    if was(TimeoutError):
        return Refusal(f"The download of “{title}” stalled. Try again, {OTHERWISE}.")
    status = next(filter(None, map(_status, causes)), None)
    if status is not None and status >= 400:
        return Refusal(f"The site of “{title}” answered with error {status}. Try again later.")
    if status is not None and status >= 300:
        return Refusal(
            f"The download of “{title}” was redirected and never arrived. Sign in to the network "
            f"or try another, {OTHERWISE}."
        )
    never_connected = was(urllib.error.URLError, socket.gaierror, ConnectionRefusedError)
    if never_connected or any(map(_is_unreachable, causes)):
        return Refusal(
            f"“{title}” could not be downloaded: this computer seems to be offline. "
            f"Connect and try again, {OTHERWISE}."
        )
    return Refusal(f"The download of “{title}” broke off or was damaged. Try again.")


def _causes(problem: BaseException | None) -> Iterator[BaseException]:
    while problem is not None:
        yield problem
        problem = problem.__cause__ or problem.__context__


def _status(problem: BaseException) -> int | None:
    if isinstance(problem, urllib.error.HTTPError):
        return problem.code
    return getattr(getattr(problem, "response", None), "status_code", None)


def _is_unreachable(problem: BaseException) -> bool:
    return isinstance(problem, OSError) and problem.errno in (errno.ENETUNREACH, errno.EHOSTUNREACH)
