"""`lx.keywords`, `lx.trend` and `lx.concordance`: how groups and periods differ in their words."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.groups.splits import Split, chosen_split
from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import CorpusHandle, SpaceHandle, corpus_in, space_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.groups import concordance as searching
from lexiscope.engine.flows.groups import topics as topic_flows
from lexiscope.engine.flows.groups import trends
from lexiscope.engine.flows.groups.keywords import Keywords, find_keywords

if TYPE_CHECKING:
    import pandas as pd

    from lexiscope.engine.flows.themes.result import Themes

__all__ = [
    "concordance",
    "keywords",
    "neighbor_trend",
    "theme_documents",
    "theme_trend",
    "topic_documents",
    "topic_trend",
    "trend",
]

Choice = str | float | Iterable[str | float] | None


def keywords(
    corpus: CorpusHandle,
    by: str | None = None,
    group: Choice = None,
    other: Choice = None,
    *,
    phrases: bool = False,
    unit: str | None = None,
) -> Keywords:
    """The words that mark each of two groups: `.table`, `.figure`, `.summary` and `.basis`.

    `group` and `other` are values of the column `by`, ranges such as "1900 to 1950" or
    "before 1900", or lists of these. Without `other`, it is the rest; without `group`, a split is
    proposed. `phrases` adds pairs of words. `unit` is what the test takes as one text: "document"
    or a column; by default the file, if the documents are parts of ten files or more.
    """
    split = checked_split(corpus, by, group, other)
    arguments.instance(phrases, bool, "phrases")
    with progress_bar() as progress:
        return find_keywords(corpus_in(corpus), split, phrases, _name(unit, "unit"), progress)


def trend(
    corpus: CorpusHandle,
    words: str | Iterable[str],
    by: str | None = None,
    *,
    periods: int | None = None,
    unit: str | None = None,
) -> trends.Trend:
    """The rate of each word, phrase or pattern in each period, with 95% intervals.

    `by` is a column of dates or numbers; by default the first with dates, or else "place in the
    corpus". There are at most `periods` periods. `unit` is as for `keywords`.
    """
    terms = arguments.strings(words, "words")
    return trends.word_trend(corpus_in(corpus), terms, checked_time(by, periods, unit))


def neighbor_trend(
    corpus: CorpusHandle,
    word: str,
    space: SpaceHandle,
    by: str | None = None,
    *,
    top: int = 10,
    periods: int | None = None,
    unit: str | None = None,
) -> trends.Trend:
    """Like `trend`, for a word alone and together with its `top` neighbours in a space."""
    word = arguments.instance(word, str, "word")
    top = arguments.whole_number(top, "top")
    time = checked_time(by, periods, unit)
    return trends.neighbour_trend(corpus_in(corpus), word, space_in(space), top, time)


def topic_trend(
    corpus: CorpusHandle,
    model: SpaceHandle,
    by: str | None = None,
    *,
    topics: Iterable[int] = (),
    periods: int | None = None,
    unit: str | None = None,
) -> trends.Trend:
    """Like `trend`, for some `topics` of an LDA model, counted from 1; by default the largest."""
    listed = topics if isinstance(topics, Iterable) else [topics]
    numbers = [arguments.whole_number(topic, "Each topic") for topic in listed]
    time = checked_time(by, periods, unit)
    return topic_flows.topic_trend(corpus_in(corpus), space_in(model, "model"), numbers, time)


def topic_documents(
    corpus: CorpusHandle, model: SpaceHandle, topic: int, top: int = 10
) -> "pd.DataFrame":
    """The documents with the largest share of an LDA model's topic, with their metadata."""
    source = corpus_in(corpus)
    topic = arguments.whole_number(topic, "topic")
    top = arguments.whole_number(top, "top")
    found = topic_flows.topic_documents(source, space_in(model, "model"), topic, top)
    return topic_flows.documents_table(source, **found)


def theme_trend(
    themes: "Themes",
    by: str | None = None,
    *,
    names: Iterable[str] = (),
    periods: int | None = None,
    unit: str | None = None,
) -> trends.Trend:
    """Like `trend`, for the share of documents in some of what `lx.themes` found, by `names`."""
    themes = _checked_themes(themes)
    names = arguments.strings(names, "names") or themes.names[: topic_flows.USUAL_LINES]
    time = checked_time(by, periods, unit)
    return topic_flows.theme_trend(themes.corpus, themes.columns["theme"], names, time)


def theme_documents(themes: "Themes", theme: str, top: int = 10) -> "pd.DataFrame":
    """The most typical documents of a theme, with their metadata and their openings."""
    top = arguments.whole_number(top, "top")
    return topic_flows.theme_documents(_checked_themes(themes), theme, top)


def concordance(
    corpus: CorpusHandle,
    query: str,
    *,
    sort: str = "text",
    near: str = "",
    by: str | None = None,
    group: Choice = None,
) -> searching.Concordance:
    """Every hit in its context, with its metadata: all as `.table`, or twenty as `.page(1)`.

    In `query`, `*` is any letters, `?` is one, and `|` means or. `sort` is text, left, right, hit
    or a column. Hits can be kept to those `near` a word, and to a `group` of the column `by`.
    """
    values = _choices(group, "group")
    if bool(values) != (by is not None):
        raise Refusal("by and group go together: a column, and the values of it to keep.")
    search = searching.Search(
        arguments.instance(query, str, "query"),
        arguments.instance(sort, str, "sort"),
        arguments.instance(near, str, "near"),
        _name(by, "by") or "",
        tuple(values),
    )
    return searching.concordance(corpus_in(corpus), search)


def checked_split(corpus: CorpusHandle, by: str | None, group: Choice, other: Choice) -> Split:
    groups = _choices(group, "group"), _choices(other, "other")
    return chosen_split(corpus_in(corpus), _name(by, "by"), *groups)


def checked_time(by: str | None, periods: int | None, unit: str | None) -> trends.Time:
    if periods is not None:
        periods = arguments.whole_number(periods, "periods")
    return trends.Time(_name(by, "by"), periods, _name(unit, "unit"))


def _checked_themes(value: Any) -> "Themes":
    from lexiscope.engine.flows.themes.result import Themes

    return arguments.instance(value, Themes, "themes", "Find them with lx.themes.")


def _name(value: Any, name: str) -> str | None:
    return None if value is None else arguments.instance(value, str, name)


def _choices(value: Choice, name: str) -> list[str]:
    if value is None:
        return []
    if isinstance(value, range) and value.step == 1 and len(value):
        return [f"{value[0]} to {value[-1]}"]
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [str(value)]
    listed = [str(each) for each in value]
    if not listed:
        raise Refusal(f"{name} is an empty list. Give a value, or leave it out.")
    return listed
