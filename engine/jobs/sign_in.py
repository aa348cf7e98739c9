"""Making the browser of whoever started the app the owner's, by the key in their workspace."""

import html
import os
import webbrowser
from contextlib import suppress
from pathlib import Path

from lexiscope.engine.workspace.people import owner_key


def sign_in_link(url: str) -> str:
    """The address of any page, with the owner's key. It is a secret."""
    separator = "&" if "?" in url else "?"
    return f"{url}{separator}owner={owner_key()}"


def open_as_owner(url: str) -> None:
    """Other accounts can read a browser's command line, so it gets a private file that leads on."""
    link = html.escape(sign_in_link(url))
    remove_sign_in_page()
    descriptor = os.open(_sign_in_page(), os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    with os.fdopen(descriptor, "w", encoding="utf-8") as file:
        file.write(
            f'<!doctype html><meta charset="utf-8"><title>Lexiscope</title>'
            f'<meta http-equiv="refresh" content="0;url={link}"><a href="{link}">Open Lexiscope</a>'
        )
    webbrowser.open(_sign_in_page().as_uri())


def remove_sign_in_page() -> None:
    with suppress(OSError):
        _sign_in_page().unlink()


def _sign_in_page() -> Path:
    """Not in the workspace: Ubuntu's browsers may not read hidden folders."""
    return Path.home() / "lexiscope-sign-in.html"
