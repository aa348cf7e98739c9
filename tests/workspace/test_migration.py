"""What was stored in format 1 opens whole. tests/data/README.md says what that is."""

import json
import os
import shutil
from contextlib import suppress
from itertools import count

import pytest

from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.damage import damage_in
from lexiscope.engine.workspace.decisions.choices import Choice
from lexiscope.engine.workspace.decisions.corrections import Corrections
from lexiscope.engine.workspace.decisions.earlier_notes import EarlierNote
from lexiscope.engine.workspace.decisions.groupings import EarlierNames, Selection
from lexiscope.engine.workspace.decisions.question_lists import QuestionList
from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.importing import import_workspace
from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.engine.workspace.records import checksum_of
from tests.workspace.contents import (
    EXPORT,
    FOLDER,
    OWNERS,
    VISITOR,
    Killed,
    contents,
    exported,
    failing_step,
)

SHEET = "118080d1a519eb911464f302"
DICTIONARY = "9c2ec57011649af0ea25d134"
MODEL = "bf8ac20b21d4a0174843d39e"
STRIDE = 1 if os.environ.get("CI") else 7


def write_note(folder, topic, value):
    path = folder / "notes" / f"{fingerprint(topic)}.json"
    path.write_text(json.dumps({"topic": topic, "value": value}))
    return path


@pytest.mark.parametrize("way", ["folder", "visitor's folder", "export", "export of the upgrade"])
def test_everything_made_through_the_pages_is_found(way, home):
    person = OWNERS if way == "folder" else VISITOR
    if way == "export":
        assert import_workspace(person, EXPORT).left_out == []
    elif way == "visitor's folder":
        shutil.copytree(FOLDER, home / "visitors" / VISITOR.name)
    else:
        shutil.copytree(FOLDER, home)
    if way == "export of the upgrade":
        import_workspace(person, exported(OWNERS)[0])
    workspace = person.workspace

    sheet, dictionary = (person.corpus_entry(id).read() for id in (SHEET, DICTIONARY))
    [model] = [entry.read() for entry in person.entries("models")]
    assert (model.id, model.corpus_id, sheet.id) == (MODEL, SHEET, SHEET)
    assert sheet.tokeniser == model.tokeniser == Tokeniser(rules=1)

    costs, wbs = people.sample("costs"), people.sample("wbs")
    corrections = {
        (found.texts_id, found.source_id, found.column): found.labels
        for found in workspace.decisions(Corrections)
    }
    assert corrections == {
        (sheet.texts_id, sheet.texts_id, "category"): {42: "bird"},
        (sheet.texts_id, dictionary.texts_id, "WBS"): {42: "1.2 Tools"},
        (costs.texts_id, costs.texts_id, "category"): {235: "1.1.1 Project management"},
        (costs.texts_id, wbs.texts_id, "code"): {235: "1.1.1 Project management"},
    }
    views = {view.name: view.address for view in workspace.decisions(SavedView)}
    assert (len(views), views["Start"]) == (7, "./?")
    assert views["My selection"] == f"./map?space={MODEL}&projection=PCA&k=3&only=fcd87242e0"
    selection = Selection(MODEL, "fcd87242e0", [0, 6, 7, 8, 12, 16, 19])
    assert workspace.decision(Selection, selection.key) == selection
    assert len(workspace.decisions(Selection)) == 2
    named = {found.names[0]: found for found in workspace.decisions(EarlierNames)}
    assert set(named) == {"My words", "Showcase default", "Showcase six", "Cost cluster"}
    if way != "export":
        assert len(named["My words"].rows) == len(model)
        assert set(named["Showcase six"].ids) == set(range(6))
    [own_list] = workspace.decisions(QuestionList)
    assert own_list.sections["My list"][0] == ["apple", "mango", "hammer", "drill"]
    assert {choice.what: choice.value for choice in workspace.decisions(Choice)} == {
        "corpus": SHEET,
        "dictionary": DICTIONARY,
        "space": MODEL,
        "word vectors": MODEL,
        "lesson": "02-distance",
    }
    assert workspace.decisions(EarlierNote) == damage_in(workspace) == []


def test_a_kill_at_any_step_of_the_upgrade_loses_nothing(tmp_path):
    """The steps are many, so every seventh is taken unless CI is set."""
    whole = contents(Person(OWNER, shutil.copytree(FOLDER, tmp_path / "undisturbed")))
    for number in count(1, STRIDE):
        person = Person(OWNER, shutil.copytree(FOLDER, tmp_path / "killed"))
        with failing_step(number, Killed(), lasting=True) as failed, suppress(Killed):
            person.workspace.open()
        assert contents(person) == whole, number
        assert damage_in(person.workspace) == []
        shutil.rmtree(person.folder)
        if not failed:
            break
    assert number > 100


def test_two_models_that_differ_only_in_timing_both_stay(home):
    shutil.copytree(FOLDER, home)
    twin = shutil.copytree(home / "models" / MODEL, home / "twin")
    record = (twin / "record.json").read_text()
    (twin / "record.json").write_text(record.replace('["seconds", ', '["seconds", 1'))
    id = checksum_of(twin)
    entry = json.loads((twin / "entry.json").read_text())
    (twin / "entry.json").write_text(json.dumps(entry | {"id": id, "name": "Twin"}))
    twin.rename(home / "models" / id)
    import_workspace(VISITOR, exported(OWNERS)[0])
    for person in (OWNERS, VISITOR):
        assert {entry.id for entry in person.entries("models")} == {MODEL, id} != {MODEL}


def test_the_deepest_level_of_corrections_wins_and_odd_notes_are_kept(home):
    shutil.copytree(FOLDER, home)
    way = fingerprint([DICTIONARY, "WBS", None, 1])
    write_note(home, f"corrections {way} of {SHEET}", {"42": "2", "3": "1"})
    write_note(home, "use MiniLM", False)
    write_note(home, f"corrections {'0' * 24} of {SHEET}", {"1": "from a deleted sheet"})
    workspace = OWNERS.workspace
    assert {3: "1", 42: "1.2 Tools"} in [each.labels for each in workspace.decisions(Corrections)]
    assert workspace.chosen("sentence model") == "none"
    [waiting] = workspace.decisions(EarlierNote)
    assert waiting.value == {"1": "from a deleted sheet"}


def test_damage_from_before_the_upgrade_is_named_and_its_export_mends_it(home, tmp_path):
    shutil.copytree(FOLDER, home)
    whole = contents(Person(OWNER, shutil.copytree(FOLDER, tmp_path / "undisturbed")))
    for name in (
        "workspace.json",
        f"notes/{fingerprint('views')}.json",
        f"models/{MODEL}/entry.json",
        f"corpora/{SHEET}/part1.npy",
    ):
        (home / name).write_bytes(b"")
    corpus, model, note = (found.title for found in damage_in(OWNERS.workspace))
    assert "“Synthetic lines”" in corpus and MODEL in model and "earlier notes" in note
    assert [entry.name for entry in OWNERS.entries("corpora")] == ["Synthetic dictionary"]
    import_workspace(OWNERS, EXPORT)
    assert (contents(OWNERS), damage_in(OWNERS.workspace)) == (whole, [])


def test_a_model_of_an_earlier_sample_still_finds_it_as_it_was_read():
    id = "9d2b5abb110628127f3e6417"
    corpus = OWNERS.corpus_entry(id).read()
    assert (corpus.id, corpus.tokeniser) == (id, Tokeniser(rules=1))
    assert corpus.texts_id == people.sample("seattle").texts_id
    assert people.sample_key(id) is None
