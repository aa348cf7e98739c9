"""Documents once had a Context tab. Its addresses lead to where each of its tests now is."""

import streamlit as st

from lexiscope.pages.shared import address

# For each test: the page, its choices there, and the new key of each of the test's inputs.
MOVED: dict[str, tuple[str, dict[str, str], dict[str, str]]] = {
    "One word, two senses": ("language", {"tab": "Word in context"}, {"two_senses.word": "word"}),
    "Attention": (
        "language",
        {"tab": "Attention"},
        {
            "attention.sentence": "reading",
            "attention.layer": "attention-layer",
            "attention.head": "head",
        },
    ),
    "Word order": (
        "lessons",
        {"lesson": "11-limits", "step": "3"},
        {"word_order.first": "11-limits.3.first", "word_order.second": "11-limits.3.second"},
    ),
}


def follow_context_address() -> None:
    """Leave for the new page, if the address asks for that tab."""
    if address.get("tab") != "Context":
        return
    page, choices, renamed = MOVED.get(address.get("test"), MOVED["One word, two senses"])
    query = dict(choices)
    for old, new in (renamed | {"corpus": "corpus", "present": "present"}).items():
        if address.get(old):
            query[new] = address.get(old)
    if query.get("head") == "0":  # the mean of all heads, which the overview has replaced
        del query["head"]
    st.switch_page(f"pages/{page}.py", query_params=query)
