"""Every hit, as it stands in the source."""

import re

import numpy as np
import pytest

import lexiscope as lx
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.flows.groups import concordance as flow

TEXTS = [
    "The “Owl,” she said; a barn owl.",
    "",
    "Owls hoot—an owl—at <b>dusk</b> &amp; dawn",
    "barn",
]


@pytest.fixture
def corpus():
    metadata = {"year": ["2000", "1980", "1990", "1970"], "hit": list("wxyz")}
    return lx.Corpus(from_texts(TEXTS, metadata=metadata))


def test_hits_keep_their_spelling_punctuation_and_metadata(corpus):
    table = lx.concordance(corpus, "owl").table
    assert table.values.tolist() == [
        ["The “", "Owl", ",” she said; a barn owl.", 1, "2000", "w"],
        ["The “Owl,” she said; a barn ", "owl", ".", 1, "2000", "w"],
        ["Owls hoot—an ", "owl", "—at dusk & dawn", 3, "1990", "y"],
    ]
    assert table.columns.is_unique


@pytest.mark.parametrize(
    ("query", "options", "hits"),
    [
        ("owl*", {}, ["Owl", "owl", "Owls", "owl"]),
        ("OWL?", {}, ["Owls"]),
        ("a|an *", {}, ["a barn", "an owl"]),
        ("barn owl", {}, ["barn owl"]),
        ("dawn barn", {}, []),
        ("owl%*", {}, []),
        ("* owl", {"sort": "hit"}, ["an owl", "barn owl", "The “Owl"]),
        ("* owl", {"sort": "left"}, ["The “Owl", "barn owl", "an owl"]),
        ("* owl", {"sort": "right"}, ["barn owl", "an owl", "The “Owl"]),
        ("* owl", {"sort": "year"}, ["an owl", "The “Owl", "barn owl"]),
        ("owl*", {"near": "dusk"}, ["Owls", "owl"]),
        ("owl*", {"by": "year", "group": "from 1995"}, ["Owl", "owl"]),
    ],
)
def test_patterns_sorting_and_filters(corpus, query, options, hits):
    assert lx.concordance(corpus, query, **options).table["hit"].tolist() == hits


@pytest.mark.parametrize("read_at_once", [0, 10**6])
def test_every_hit_of_long_documents_is_in_its_own_place(monkeypatch, read_at_once):
    monkeypatch.setattr(flow, "READ_AT_ONCE", read_at_once)
    monkeypatch.setattr(flow, "BATCH", 70)
    random = np.random.default_rng(0)
    fillers = ["the", "é—ü", "--", "of the", "<i class='a b'>x</i>", "\n\n", "cats"]
    marks = [f"{' '.join(random.choice(fillers, 9))} n{n} Owls, m{n}" for n in range(300)]
    texts = [" ".join(marks[:200]), "", " ".join(marks[200:])]
    result = lx.concordance(lx.from_texts(texts, drop_stop_words=True, stem=True), "owl")
    table = result.table
    assert set(table["hit"]) == {"Owls"}
    assert [int(re.search(r"n(\d+) $", left)[1]) for left in table["left"]] == [*range(300)]
    assert [int(re.match(r", m(\d+)", right)[1]) for right in table["right"]] == [*range(300)]
    assert result.page(15).values.tolist() == table[280:].values.tolist()


def test_text_without_spaces():
    corpus = lx.from_texts(["我们喜欢北京。他们也喜欢上海。" * 60], language="zh")
    table = lx.concordance(corpus, "上海").table
    assert len(table) == 60 and set(table["hit"]) == {"上海"}
    assert all(left.endswith("他们也喜欢") for left in table["left"])


def test_bad_questions_are_refused(corpus):
    for query, options, cause in (
        ("owk", {}, "not in this corpus. Try owl"),
        ("owl", {"sort": "size"}, "no column “size”"),
        ("owl", {"by": "year"}, "go together"),
    ):
        with pytest.raises(lx.Refusal, match=cause):
            lx.concordance(corpus, query, **options)
    with pytest.raises(lx.Refusal, match="from 1 to 1"):
        lx.concordance(corpus, "owl").page(2)
