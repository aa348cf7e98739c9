"""The QR code that leads phones to the hall."""

import os
from html import escape
from urllib.parse import urlsplit

import segno
import streamlit as st

from lexiscope.engine.hall.votes import end_lecture
from lexiscope.pages.server.welcome import LOOPBACK, base_path, own_url


def class_link(page: str, seen_at: str | None) -> str:
    """By the address in the lecturer's browser, unless that one only works on this computer."""
    url = urlsplit(seen_at or own_url())
    if url.hostname in LOOPBACK:
        url = urlsplit(os.environ.get("LEXISCOPE_CLASS_LINK", url.geturl()))
    return f"{url.scheme}://{url.netloc}{base_path()}/{page}"


def show() -> None:
    link = class_link("hall", st.context.url)
    picture = segno.make(link, micro=False).png_data_uri(scale=12, border=3)
    st.html(f'<div class="lx-join"><img src="{picture}" alt="QR code">{escape(link)}</div>')
    with st.popover("End the lecture", type="tertiary"):
        st.write("This deletes every vote and stops asking. Homework and answers stay.")
        if st.button("Delete the votes"):
            end_lecture()
            st.toast("The votes are deleted.")
