"""Themes one step on: changed on the next sheet, renamed when untrue, kept for a mended file."""

import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.flows.categories.corrections import SavedCorrections, corrected_source
from lexiscope.engine.flows.earlier_version import take_over_work
from lexiscope.engine.flows.themes.stored import StoredThemes, chosen_saved
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.people import OWNER, Person
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

LAW = ["parliament", "tax", "law", "minister", "election", "senate", "vote", "budget"]
TEXTS = sentences(FRUIT, TOOLS, BIRDS, count=20)


@pytest.fixture(scope="module")
def january():
    found = lx.themes(lx.from_texts(TEXTS), "tfidf")
    for row, name in enumerate(["Fruit", "Tools", "Birds"]):
        found = found.rename(found.columns["theme"][row], name)
    return found


@pytest.fixture(scope="module")
def february(january):
    texts = sentences(FRUIT, TOOLS, LAW, count=12)
    return lx.categorise(lx.from_texts(texts), saved=january.sorter("January"))


def themes_by(themes, *texts):
    return lx.categorise(lx.from_texts(texts), saved=themes.sorter("Again")).columns["theme"]


def test_what_is_new_becomes_a_theme_and_absent_themes_last_into_the_third_month(february):
    assert february.columns["theme"] == ["Fruit", "Tools", "Possibly new"] * 12
    probes = " ".join(BIRDS), " ".join(LAW), " ".join(FRUIT)
    assert themes_by(february, *probes) == ["Birds", "Possibly new", "Fruit"]
    changed = february.rename("Possibly new", "Law").rename("Fruit", "Food")
    assert changed.summary.endswith("0 possibly new") and changed.possibly_new.empty
    assert themes_by(changed, *probes) == ["Birds", "Law", "Food"]
    assert changed.undo().undo().columns == february.columns


def test_a_theme_that_was_given_up_does_not_come_back(february):
    assert themes_by(february.merge("Tools", "Other"), " ".join(TOOLS)) == ["Other"]


def test_possibly_new_never_becomes_a_subtheme_or_takes_one(february):
    pooled = february.merge("Possibly new", "Tools")
    assert "Possibly new" not in pooled.columns["subtheme"]
    assert len(february.merge("Tools", "Possibly new").possibly_new) == 24
    assert len(february.split("Possibly new").names) == 4


def test_an_automatic_name_follows_the_rows_but_a_given_one_stays(january):
    found = january.undo().undo().undo()
    name, other = found.columns["theme"][:2]
    word = name.split(", ")[0].split()[0].lower()
    rows = found.rows(name, holding=word)["row"].tolist()
    assert name in found.move(rows[:1], other).names
    moved = found
    for row in rows:
        moved = moved.move([row], other)
    assert name not in moved.names and any(f"“{name}” is now" in each for each in moved.changes)
    assert word not in moved.rows().query("theme not in @found.names")["theme"].iloc[0].lower()
    assert "Fruit" in january.move(rows, "Tools").names


def added(name, texts, **columns):
    corpus = lx.from_texts(pd.DataFrame({"text": texts} | columns), text_column="text")
    lx.Workspace().save(corpus, name)
    return corpus._corpus


def test_a_file_with_mended_columns_keeps_its_changes_once(january):
    workspace = Person(OWNER).workspace
    first = added("First", TEXTS, region="north", label="")
    StoredThemes(workspace, first, "doc-tfidf").write(january)
    SavedCorrections(workspace, first, first, "label").change({0: "a", 5: "b"})
    mended = added("Mended", TEXTS, region="North", label=["c"] + [""] * 59)
    assert len(take_over_work(workspace, mended)) == 2
    stored = StoredThemes(workspace, mended, "doc-tfidf")
    assert stored.read().columns == january.columns
    corrections = SavedCorrections(workspace, mended, mended, "label")
    assert corrections.read().labels == {5: "b"}

    stored.write(stored.read().undo().undo().undo())
    corrections.change({5: None})
    assert not take_over_work(workspace, mended) and not stored.read().edits
    assert not take_over_work(workspace, added("Next", sentences(FRUIT, TOOLS, LAW, count=20)))


def test_a_file_with_a_row_less_keeps_each_texts_theme_and_correction(january):
    workspace = Person(OWNER).workspace
    first = added("First", TEXTS)
    examples = added("Examples", TEXTS[:6], label=list("ababab"))
    changed = january.move([5], "Birds")
    StoredThemes(workspace, first, "doc-tfidf").write(changed)
    SavedCorrections(workspace, first, examples, "label").change({0: "a", 5: "b"})
    mended = added("Mended", TEXTS[1:])
    assert len(take_over_work(workspace, mended)) == 2
    saved = workspace.decision(Sorter, chosen_saved(workspace, mended))
    themes = StoredThemes(workspace, mended, saved=saved).read()
    assert themes.columns["theme"] == changed.columns["theme"][1:]
    assert SavedCorrections(workspace, mended, examples, "label").read().labels == {4: "b"}
    source = corrected_source(workspace, mended)
    assert (source.sheet, source.column, source.is_dictionary) == (examples.id, "label", False)
