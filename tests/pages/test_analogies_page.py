"""Which words Analogies lists behind its answer, its typed lists, and an earlier address."""

import pytest
import streamlit as st

import lexiscope as lx
from tests.pages.harness import Screen
from tests.pages.test_reports import check

QUESTION = {"space": "showcase", "a": "man", "b": "king", "c": "woman"}
SUM = {"space": "showcase", "tab": "Arithmetic", "sum": "king - man + woman"}


def listed(screen):
    (table,) = screen.shown("table").values()
    return set(table["word"])


@pytest.mark.parametrize("query", [QUESTION, SUM])
def test_runners_up_are_common_words_until_all_are_asked_for(query):
    common = set(lx.showcase().labels[:10_000])
    screen = Screen("analogies", **query)
    assert [toggle.label for toggle in screen.app.toggle] == ["Only the 10,000 commonest words"]
    assert "queen" in listed(screen) and listed(screen) <= common and check(screen)
    assert not listed(Screen("analogies", **query, common="false")) <= common


@pytest.mark.parametrize("change", [{"c": "dowager"}, {"expected": "dowager"}])
def test_a_rare_word_or_an_expected_one_is_ranked_among_all(change):
    screen = Screen("analogies", **QUESTION | change)
    assert not screen.app.toggle and "dowager" in listed(screen)


def test_a_rare_winner_is_never_left_out():
    result = lx.showcase().explain_analogy("man", "king", "woman")
    assert result.has_rare_runners_up
    result.ranking.scores[-1] = 1
    assert not result.among(None).has_rare_runners_up


def test_the_address_of_by_hand_leads_to_the_same_sum_in_the_lesson(monkeypatch):
    went = {}
    monkeypatch.setattr(st, "switch_page", lambda page, query_params: went.update(query_params))
    Screen("analogies", tab="By hand", **{"king x": "-1.5"})
    lesson = Screen("lessons", **went, answer="0")
    assert "Analogy by hand" in lesson.shown("figure")
    assert any("[-1.1, 0.8]" in str(block) for block in lesson.report.blocks.values())


def test_typed_lists_are_stemmed_as_the_model_was():
    texts = ["happy ponies running quickly", "angry puppies jumping slowly"] * 20
    space = lx.train(lx.from_texts(texts).with_words(stem=True), "skipgram", phrases=False)
    assert len(space.family("ponies:running, puppies:jumping").table) == 2
    assert len(space.axes("happy:angry", "ponies:puppies", "running, jumping").table) == 2
    assert not space.bias("ponies, running", "puppies, jumping", "happy", "angry").missing
    assert len(space.odd_one_out("ponies, puppies, happy").table) == 3
