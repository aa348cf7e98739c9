"""The pages of the pretrained models, with them and without."""

import pytest
import streamlit as st

from lexiscope.engine.spaces.transformers import extra
from lexiscope.pages.documents_page.context_address import follow_context_address
from lexiscope.pages.shared import address, model_offers, token_table_offer
from tests.pages.harness import Screen
from tests.pages.test_reports import check

IN_CONTEXT = {"tab": "Word in context", "corpus": "costs"}


def downloads(screen):
    labels = [button.label for button in screen.app.button]
    return [label for label in labels if label.endswith(" MB)")]


@pytest.mark.parametrize("query", [IN_CONTEXT, {"tab": "Attention"}])
def test_without_minilm_only_the_owner_is_offered_it(query, monkeypatch):
    screen = Screen("language", **query)
    assert downloads(screen) == ["Download MiniLM (24 MB)"] and not screen.crashes
    monkeypatch.setattr(model_offers, "is_owner", lambda: False)
    assert downloads(screen.run()) == []


def test_a_step_without_the_extra_gives_its_line_and_a_picture(monkeypatch):
    monkeypatch.setattr(extra, "LIBRARIES", ("a_library_that_is_absent",))
    screen = Screen("lessons", lesson="16-bert", step="1", answer="1")
    assert [code.value for code in screen.app.code] == [extra.install_line()]
    assert screen.shown("figure") and not screen.crashes


def test_the_token_table_is_offered_for_an_unknown_word(monkeypatch):
    screen = Screen("analogies", a="man", b="king", c="zzqx")
    assert "is not in this space" in screen.problems[0]
    assert downloads(screen) == ["Try DistilGPT2's token table (fetches 356 MB)"]
    monkeypatch.setattr(token_table_offer, "is_owner", lambda: False)
    assert downloads(screen.run()) == []


@pytest.mark.parametrize(
    ("old", "page", "new"),
    [
        ({"two_senses.word": "bat"}, "language", {"tab": "Word in context", "word": "bat"}),
        (
            {"test": "Attention", "attention.sentence": "a b", "attention.head": "0"},
            "language",
            {"tab": "Attention", "reading": "a b"},
        ),
        (
            {"test": "Word order", "word_order.first": "a b"},
            "lessons",
            {"lesson": "11-limits", "step": "3", "11-limits.3.first": "a b"},
        ),
    ],
)
def test_the_addresses_of_the_context_tab_lead_on(monkeypatch, old, page, new):
    went = []
    monkeypatch.setattr(address, "get", lambda key: (old | {"tab": "Context"}).get(key, ""))
    monkeypatch.setattr(st, "switch_page", lambda to, query_params: went.append((to, query_params)))
    follow_context_address()
    assert went == [(f"pages/{page}.py", new)]


@pytest.mark.parametrize("query", [IN_CONTEXT | {"layer": "3"}, {"tab": "Attention", "head": "2"}])
def test_with_minilm_the_snippet_gives_what_is_shown(minilm, query):
    screen = Screen("language", **query)
    assert screen.shown("figure") and check(screen) >= 4
