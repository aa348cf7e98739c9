"""Naming, publishing and deleting, and decisions on their way between workspaces."""

import io
import json
import zipfile
from dataclasses import replace

import pytest

from lexiscope.engine.workspace import items, people
from lexiscope.engine.workspace.decisions.choices import Choice
from lexiscope.engine.workspace.decisions.corrections import Corrections
from lexiscope.engine.workspace.decisions.groupings import Selection
from lexiscope.engine.workspace.decisions.question_lists import QuestionList
from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.importing import import_workspace
from lexiscope.engine.workspace.merging import add_decision
from tests.workspace.contents import (
    CHILD,
    CORPUS,
    DECISIONS,
    MODEL,
    OWNERS,
    VISITOR,
    contents,
    exported,
    fill,
)


def test_the_same_under_a_new_name_is_said_to_exist():
    first = OWNERS.workspace.save(MODEL, "Old")
    again = OWNERS.workspace.save(replace(MODEL, seconds=9.0), "New")
    assert (first.was_there, again.was_there, again.name) == (False, True, "Old")


def test_views_with_one_name_are_both_kept():
    first, second = (SavedView("x" * 80, "map", {"k": [k]}) for k in "12")
    saved = [add_decision(OWNERS.workspace, view) for view in (first, second, second, first)]
    assert [view.name[-5:] for view in saved] == ["xxxxx", "x (2)", "x (2)", "xxxxx"]
    assert len(OWNERS.workspace.decisions(SavedView)) == 2


def test_a_view_of_home_leads_to_the_root():
    assert SavedView("Start", "home", {"word": ["a&b", "c"]}).address == "./?word=a%26b&word=c"


def test_an_import_adds_to_decisions_and_overwrites_none():
    fill(OWNERS)
    mine = [
        SavedView("Lecture", "home", {}),
        QuestionList("Mine", pairs=[["a", "b"]], ratings=[1]),
        Corrections(CORPUS.texts_id, CORPUS.texts_id, "kind", {0: "mine"}),
        Choice("space", "showcase"),
    ]
    for decision in mine:
        VISITOR.workspace.record(decision)
    for _ in range(2):
        import_workspace(VISITOR, exported(OWNERS)[0])
    workspace = VISITOR.workspace
    pages = {view.name: view.page for view in workspace.decisions(SavedView)}
    assert pages == {"Lecture": "home", "Lecture (2)": "map"}
    assert {found.name for found in workspace.decisions(QuestionList)} == {"Mine", "Mine (2)"}
    assert workspace.decisions(Corrections)[0].labels == {0: "mine", 1: "tool"}
    assert workspace.chosen("space") == "showcase"


def test_imported_decisions_follow_a_model_whose_id_is_taken():
    fill(OWNERS)
    VISITOR.workspace.save(replace(MODEL, vectors=MODEL.vectors * 2), "Mine")
    import_workspace(VISITOR, exported(OWNERS)[0])
    ids = {entry.name: entry.id for entry in VISITOR.entries("models")}
    assert VISITOR.workspace.decision(SavedView, "Lecture").query == {"space": [ids["Model"]]}
    assert VISITOR.workspace.decisions(Selection)[0].space_id == ids["Model"] != ids["Mine"]


@pytest.mark.parametrize(
    "bad",
    [
        {"views": [{"name": "Away", "page": "/example.org", "query": {}}]},
        {"views": [{"name": "Odd", "page": "map", "query": {"k": 1}}]},
        {"corrections": [{"texts_id": "", "source_id": "", "column": "", "labels": {"x": "y"}}]},
        {"../unknown": [{}]},
    ],
)
def test_a_bad_decision_in_a_file_is_named_and_left_out(bad):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("workspace.json", '{"format": 2}')
        archive.writestr(
            "decisions.json", json.dumps(bad | {"choices": [{"what": "a", "value": "b"}]})
        )
    [sentence] = import_workspace(VISITOR, file.getvalue()).left_out
    assert next(iter(bad)) in sentence
    assert VISITOR.workspace.all_decisions() == [Choice("a", "b")]


def test_a_visitors_export_brings_the_published_items_that_their_work_is_about():
    for value, name in ((CORPUS, "Lines"), (MODEL, "Model"), (CHILD, "Unused")):
        OWNERS.published.save(value, name)
    for decision in DECISIONS:
        VISITOR.workspace.record(decision)
    assert sorted(import_workspace(OWNERS, exported(VISITOR)[0]).names) == ["Lines", "Model"]


def test_a_models_sample_does_not_become_a_second_corpus():
    OWNERS.workspace.save(replace(MODEL, corpus_id=people.sample("seattle").id), "Model")
    assert import_workspace(VISITOR, exported(OWNERS)[0]).names == ["Model"]


def test_deleting_names_what_depends_on_an_item_and_covers_its_published_copy():
    corpus, model = fill(OWNERS)
    OWNERS.workspace.save(CHILD, "Continued")
    items.publish(OWNERS, model)
    assert items.consequences_of_deleting(OWNERS, model) == [
        "It is published: the class loses it too.",
        "Made from it, and no longer repeatable without it: “Continued”.",
        "Saved views that will no longer open: “Lecture”.",
        "Deleted with it: your groupings (1), selections (1).",
    ]
    assert items.consequences_of_deleting(OWNERS, corpus) == [
        "Made from it, and no longer repeatable without it: “Continued”, “Model”.",
        "Deleted with it: your corrections (1).",
    ]
    items.delete(OWNERS, model)
    assert VISITOR.entries("models") == [] and "Model" not in contents(OWNERS)
    assert OWNERS.workspace.decisions(Selection) == []


def test_corrections_stay_while_another_corpus_has_their_texts():
    corpus, _ = fill(OWNERS)
    other = OWNERS.workspace.save(replace(CORPUS, words=list("abcd")), "Cut another way")
    items.delete(OWNERS, corpus)
    assert len(OWNERS.workspace.decisions(Corrections)) == 1
    items.delete(OWNERS, other)
    assert OWNERS.workspace.decisions(Corrections) == []


def test_withdrawing_the_only_copy_keeps_it():
    public = OWNERS.published.save(MODEL, "Model")
    items.withdraw(VISITOR, public)
    assert VISITOR.entries("models") == [public]
    items.withdraw(OWNERS, public)
    assert VISITOR.entries("models") == [] and list(contents(OWNERS)) == ["Model"]
