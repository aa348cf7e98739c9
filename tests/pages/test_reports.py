"""A report holds what the screen shows, and its Python gives the same numbers again."""

import html
import json
import re

import pandas as pd
import pytest

from lexiscope.engine.workspace.people import OWNER, Person
from tests.pages.harness import PAGES, Screen

TIMING = re.compile(r"\(s\)$|[Ss]econds")
PLOTTED = ("x", "y", "z", "text", "hovertext")


def run_snippet(screen):
    page = screen.report.to_html(Person(OWNER))
    code = re.search(r'<pre id="python">(.*?)</pre>', page, re.S)
    names = {"results": {}}
    if code:
        exec(html.unescape(code[1]), names)
    return names["results"]


def without_timings(frame):
    return frame[[name for name in frame if not TIMING.search(str(name))]]


def plotted(spec):
    figure = json.loads(spec)
    timed = TIMING.search(json.dumps(figure["layout"].get("xaxis", {}).get("title", "")))
    keys = ["y"] if timed else PLOTTED
    return [{key: trace.get(key) for key in keys} for trace in figure["data"]]


def check(screen):
    """Returns how many results were compared."""
    assert not screen.crashes
    results = run_snippet(screen)
    count = len(results)
    tables, figures = screen.shown("table"), screen.shown("figure")
    assert tables.keys() | figures.keys() <= results.keys(), screen.address
    for name, again in results.items():
        if isinstance(again, pd.DataFrame):
            pd.testing.assert_frame_equal(
                without_timings(again).reset_index(drop=True),
                without_timings(tables[name]).reset_index(drop=True),
                check_dtype=False,
                obj=name,
            )
        elif isinstance(again, str):
            assert again in screen.shown("sentence"), name
        else:
            assert plotted(again.to_json()) == plotted(figures[name]), name
    return count


def check_every_tab(page, start):
    first = Screen(page, **start)
    count = check(first)
    for tab in first.tabs()[1:]:
        count += check(Screen(page, **start, **{tab.key: tab.value}))
    return count


@pytest.mark.parametrize("page", PAGES)
def test_the_snippet_of_each_tab_gives_what_it_shows(addresses, page):
    assert check_every_tab(page, addresses["dense"])


@pytest.mark.parametrize(
    ("page", "space"),
    [
        ("map", "documents"),
        ("map", "brought"),
        ("analogies", "sparse"),
        ("train", "continued"),
        ("documents", "showcase"),
    ],
)
def test_and_for_spaces_of_other_origins(addresses, page, space):
    assert check_every_tab(page, addresses[space])


def test_users_text_is_a_literal_in_the_snippet(addresses):
    hostile = "'); raise SystemExit #\"\\ {0} </pre>"
    screen = Screen("compare", **addresses["tiny"], word=hostile)
    assert check(screen)
    assert repr(hostile) in screen.report.snippet.code(Person(OWNER))
