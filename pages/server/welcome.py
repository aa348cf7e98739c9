"""Letting whoever started the app in as its owner."""

import os
import threading

import streamlit as st

from lexiscope.engine.jobs.sign_in import open_as_owner, sign_in_link
from lexiscope.engine.paths import home

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def is_shared() -> bool:
    """Whether the app was started for other people too."""
    if os.environ.get("LEXISCOPE_SHARE"):
        return True
    return st.get_option("server.address") not in LOOPBACK


def base_path() -> str:
    """Empty, or the path under which the app is served, with a slash before it."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def own_url() -> str:
    """The app's address on this machine."""
    host = st.get_option("server.address")
    if host in (None, "0.0.0.0", "::", "127.0.0.1"):
        host = "localhost"
    elif ":" in host:
        host = f"[{host}]"
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{host}:{st.get_option('server.port')}{base_path()}/"


def welcome_owner() -> None:
    """A shared app's terminal may be on the hall's screen, so it is not given the key."""
    if is_shared():
        print(f"To be the owner in another browser, open {own_url()}?owner=KEY")
    else:
        print(f"This link opens your own workspace. Keep it private:\n{sign_in_link(own_url())}")
    print(f"The key is in {home() / 'owner.key'}", flush=True)
    if os.environ.get("LEXISCOPE_OPEN_BROWSER") or not st.get_option("server.headless"):
        threading.Thread(target=open_as_owner, args=(own_url(),), daemon=True).start()
