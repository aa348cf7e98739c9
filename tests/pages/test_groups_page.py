"""Groups and time: its choices, its links, and the addresses that it took over."""

import html
import io
import re
from urllib.parse import parse_qs

import pandas as pd
import pytest
import streamlit as st

import lexiscope as lx
from lexiscope.engine.flows.groups import concordance
from lexiscope.engine.tables import made_table_bytes
from lexiscope.pages.groups_page import change
from lexiscope.pages.shared import computing
from tests.pages.harness import Screen
from tests.pages.test_reports import check
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

CHANGE = "Change of meaning"


def links(screen):
    bodies = "".join(each.proto.body for each in screen.app.get("html"))
    return [parse_qs(html.unescape(to)) for to in re.findall(r'href="\./groups\?(.*?)"', bodies)]


@pytest.fixture
def years():
    texts = sentences(FRUIT, TOOLS, BIRDS, count=200)
    sheet = pd.DataFrame({"text": texts, "year": [1990 + row % 4 for row in range(len(texts))]})
    corpus = lx.from_texts(sheet, text_column="text")
    lx.Workspace().save(corpus, "Years")
    return corpus


def test_groups_are_sets_of_values_and_a_new_column_starts_afresh(addresses):
    screen = Screen("groups", **addresses["dense"], column="label", side1=["fruit", "tools"])
    assert "against “the rest”" in " ".join(screen.shown("sentence")) and check(screen)
    screen.app.selectbox("column").set_value("year")
    assert screen.run().report.settings["Group"].startswith("before") and not screen.problems


@pytest.mark.parametrize(
    "follow", ["A word's neighbours", "Topics", pytest.param("Themes", marks=pytest.mark.slow)]
)
def test_each_kind_of_trend_is_as_its_report_says(addresses, follow):
    screen = Screen("groups", **addresses["dense"], tab="Over time", follow=follow)
    assert "Rates over time" in screen.shown("figure") and check(screen)


@pytest.mark.parametrize("tab", ["Keywords", "Over time", "Concordance"])
def test_a_corpus_without_metadata_gets_an_answer(tab):
    screen = Screen("groups", corpus="news", tab=tab)
    assert screen.shown("table") and not screen.problems and not screen.crashes


@pytest.mark.parametrize("page", ["corpus", "compare", "analogies", "train", "groups"])
def test_a_pages_words_lead_to_their_hits(addresses, page):
    query = links(Screen(page, **addresses["dense"]))[0]
    assert query["corpus"] == [addresses["dense"]["corpus"]]
    assert set(Screen("groups", **query).shown("table")["A page of hits"]["hit"]) == {
        *query["find"]
    }


def test_another_corpus_starts_on_its_own_groups(addresses):
    screen = Screen("groups", **addresses["dense"], column="year", at="2020")
    assert screen.report.settings["Group"] == "before 2020"
    screen.app.selectbox("corpus").set_value("news")
    assert screen.run().report.settings["Column"] == "document number" and not screen.problems
    assert screen.report.settings["Group"] != "before 2020"


def test_a_new_search_goes_back_to_the_first_page(years):
    screen = Screen("groups", corpus=years.id, tab="Concordance", find="*", **{"hits-page": "90"})
    screen.app.text_input("find").set_value("crow")
    assert screen.run().report.settings["Page"] == 1 and not screen.problems


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"moved": "war"}, {"moved": "war", "corpus": "sotu", "column": "year", "at": "1900"}),
        ({"compare": "Split a corpus", "at": "5"}, {"compare": "Split a corpus", "at": "5"}),
    ],
)
def test_evaluate_forwards_its_old_tab(monkeypatch, old, new):
    went = {}

    def switch(page, query_params):
        went[page] = {key: values[-1] for key, values in query_params.items()}
        st.stop()

    monkeypatch.setattr(st, "switch_page", switch)
    Screen("evaluate", tab=CHANGE, **old)
    assert went == {"pages/groups.py": {"tab": CHANGE, **new}}


def test_long_training_waits_for_a_click(years, monkeypatch):
    monkeypatch.setitem(change.run.keywords, "unasked", 1)
    screen = Screen("groups", corpus=years.id, tab=CHANGE)
    assert "Train 8 models" in [button.label for button in screen.app.button]
    assert not screen.shown("table")


@pytest.mark.slow
def test_a_null_result_comes_first_with_the_text_needed_and_no_lines(years):
    screen = Screen("groups", corpus=years.id, tab=CHANGE)
    first, second, *_ = screen.shown("sentence")
    assert first.startswith("No difference beyond chance") and "100 uses on each side" in second
    assert second.startswith("With so little text") and "1,000,000 words" in second
    assert not screen.shown("figure") and check(screen)


@pytest.mark.slow
@pytest.mark.parametrize("tab", ["Keywords", "Over time", "Concordance"])
def test_a_worker_gives_the_same_as_the_server(years, monkeypatch, tab):
    monkeypatch.setattr(computing, "is_quick", lambda cost: False)
    monkeypatch.setattr(concordance, "READ_AT_ONCE", 0)
    screen = Screen("groups", corpus=years.id, tab=tab)
    assert screen.shown("table") and not screen.problems and check(screen)


def test_the_download_holds_every_hit_with_its_metadata(years):
    search = concordance.Search("crow")
    content = made_table_bytes(
        concordance.whole_table, (years._corpus, search, 1), {}, "csv", False
    )
    saved = pd.read_csv(io.BytesIO(content))
    assert list(saved) == ["left", "hit", "right", "document", "year"]
    assert len(saved) == " ".join(years.texts).split().count("crow") > concordance.PAGE
