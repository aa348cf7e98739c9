"""Which words Analogies lists behind its answer."""

import pytest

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
