import errno
import io
import json
import os
import pickle
import shutil
import subprocess
import sys
import time
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.sheets import original_rows
from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.spaces.predicted.continuing import continue_training
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.decisions.corrections import Corrections
from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.exporting import export_workspace
from lexiscope.engine.workspace.importing import import_workspace
from lexiscope.engine.workspace.people import OWNER, Person, published, tidy
from lexiscope.engine.workspace.records import checksum_of, read_record, write_record
from lexiscope.engine.workspace.store import Workspace

OWNERS, VISITOR = Person(OWNER), Person("a" * 32)
FORMAT_1 = Path(__file__).parents[1] / "data" / "workspace-format-1"
SPACE = Space(["a", "b"], np.eye(2, dtype=np.float32), arrays={"mean": np.ones(2)})
SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text() | st.integers(), inner)
    ),
    max_leaves=8,
)


def exported(person):
    file = io.BytesIO()
    export_workspace(person, file)
    return file.getvalue()


def names(person):
    return sorted(entry.name for shelf in ("corpora", "models") for entry in person.entries(shelf))


@given(VALUES)
def test_plain_values_round_trip(tmp_path_factory, value):
    folder = tmp_path_factory.mktemp("record")
    write_record(value, folder)
    assert read_record(folder) == value


def test_arrays_sparse_matrices_and_tables_round_trip(tmp_path):
    frame = pd.DataFrame({"id": ["007", "nan"], "x": [1.5, 2.0]})
    value = [np.arange(3), np.zeros((0, 2)), sparse.csr_array(np.eye(2)), frame]
    write_record(value, tmp_path)
    array, empty, matrix, table = read_record(tmp_path)
    assert array.tolist() == [0, 1, 2] and empty.shape == (0, 2)
    assert matrix.toarray().tolist() == [[1, 0], [0, 1]]
    pd.testing.assert_frame_equal(table, frame)


def test_data_that_differs_in_one_place_has_its_own_identity():
    numbers, rows = np.zeros(2_000_000), ["same words"] * 5000
    changed = numbers.copy()
    changed[1_234_567] = 1
    assert fingerprint(numbers) != fingerprint(changed)
    assert from_texts([*rows, "one"]).id != from_texts([*rows, "One"]).id
    assert from_texts(rows).id == from_texts(rows).id


def test_items_are_named_renamed_and_deleted(home):
    workspace = OWNERS.workspace
    first = workspace.save(from_texts(["one"]), "Notes")
    second = workspace.save(from_texts(["two"]), "Notes")
    assert workspace.save(from_texts(["one"]), "Again").id == first.id
    assert names(OWNERS) == ["Notes", "Notes (2)"]
    workspace.rename(second, "../<b>x</b>")
    workspace.delete(first)
    [entry] = Workspace(home).open().entries("corpora")
    assert (entry.name, entry.read().words) == ("../<b>x</b>", ["two"])


def test_a_later_format_is_refused_and_left_alone(home):
    marker = OWNERS.workspace.root / "workspace.json"
    marker.write_text('{"format": 99}')
    with pytest.raises(Refusal, match="Upgrade"):
        Workspace(home).open()
    assert marker.read_text() == '{"format": 99}'


def test_a_full_disk_loses_nothing_saved(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    workspace = OWNERS.workspace
    entry = workspace.save(SPACE, "Kept")
    workspace.set_note("topic", "old")
    monkeypatch.setattr(os, "fsync", full)
    for write in (
        lambda: workspace.save(from_texts(["new"]), "Lost"),
        lambda: workspace.set_note("topic", "new"),
        lambda: workspace.rename(entry, "Lost"),
    ):
        with pytest.raises(Refusal, match="No space left"):
            write()
    assert (names(OWNERS), workspace.note("topic")) == (["Kept"], "old")
    assert list(workspace.root.glob("drafts/*")) == []


def test_a_kill_during_a_write_leaves_no_half_model():
    OWNERS.workspace.save(SPACE, "Kept")
    script = """
import os
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.workspace.people import OWNER, Person
os.fsync = lambda descriptor: os._exit(9)
Person(OWNER).workspace.save(from_texts(["half written"]), "Lost")
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert names(OWNERS) == ["Kept"]
    OWNERS.workspace.sweep(older_than=-1)
    assert list(OWNERS.workspace.root.glob("drafts/*")) == []


def test_only_idle_visitors_are_tidied_away():
    idle, long_ago = Person("b" * 32), time.time() - 15 * 86_400
    for person in (OWNERS, VISITOR, idle):
        person.workspace.save(SPACE, "Model")
        os.utime(person.workspace.root / "workspace.json", (long_ago, long_ago))
    VISITOR.was_here()
    tidy()
    assert [names(person) for person in (OWNERS, VISITOR, idle)] == [["Model"], ["Model"], []]


def test_an_export_opens_whole_on_another_machine(tmp_path, monkeypatch):
    corpus = published().save(from_texts(["a b"]), "Shared text")
    model = OWNERS.workspace.save(
        replace(SPACE, corpus_id=corpus.id, settings={"seed": 7}), "Model"
    )
    OWNERS.workspace.record(SavedView("Theirs", "map", {"word": ["a"]}))
    assert main(["export", str(tmp_path / "all.zip")]) == 0

    monkeypatch.setenv("LEXISCOPE_HOME", str(tmp_path / "other"))
    OWNERS.workspace.record(SavedView("Mine", "home", {}))
    for _ in range(2):
        assert main(["restore", str(tmp_path / "all.zip")]) == 0
    [entry] = OWNERS.entries("models")
    assert (entry.id, entry.load().settings) == (model.id, {"seed": 7})
    assert OWNERS.corpus_entry(entry.corpus_id).load().texts.to_pylist() == ["a b"]
    assert {view.name for view in OWNERS.workspace.decisions(SavedView)} == {"Mine", "Theirs"}


def forged(tmp_path, value, tamper=lambda folder: None):
    """A workspace file whose hashes are right and whose content is not."""
    folder, file = tmp_path / "forged", io.BytesIO()
    folder.mkdir()
    write_record(value, folder)
    tamper(folder)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("workspace.json", '{"format": 1}')
        archive.writestr("../outside.txt", "x")
        item = f"models/{checksum_of(folder)}"
        archive.writestr(f"{item}/entry.json", '{"name": "Forged", "created": 0, "id": "other"}')
        for path in folder.iterdir():
            archive.write(path, f"{item}/{path.name}")
    return file.getvalue()


def write(name, data):
    return lambda folder: (folder / name).write_bytes(data)


@pytest.mark.parametrize(
    ("value", "tamper"),
    [
        (SPACE, write("part0.npy", pickle.dumps([1]))),
        (SPACE, write("record.json", json.dumps({"object": ["os:getcwd", {"dict": []}]}).encode())),
        (SPACE, write("record.json", b"[" * 100_000)),
        (replace(SPACE, labels=["a"]), None),
        (replace(SPACE, vectors=np.full((2, 2), np.nan)), None),
        (replace(from_texts(["a b"]), tokens=np.array([0, 99], np.int32)), None),
        (replace(from_texts(["a b"]), offsets=np.array([0, 99])), None),
        ({"neither": "kind"}, None),
    ],
)
def test_a_forged_workspace_is_refused_whole(tmp_path, value, tamper):
    with pytest.raises(Refusal, match="not a whole Lexiscope workspace"):
        import_workspace(VISITOR, forged(tmp_path, value, tamper or (lambda folder: None)))
    assert names(VISITOR) == []


def test_an_import_writes_nothing_outside_and_cannot_claim_an_id(tmp_path):
    assert import_workspace(VISITOR, forged(tmp_path, SPACE)).names == ["Forged"]
    [entry] = VISITOR.entries("models")
    assert entry.id == checksum_of(entry.folder)
    assert list(tmp_path.rglob("outside.txt")) == []


def test_a_changed_cut_or_oversized_file_is_refused(monkeypatch):
    OWNERS.workspace.save(SPACE, "Model")
    whole = exported(OWNERS)
    with pytest.raises(Refusal, match="not a whole"):
        import_workspace(VISITOR, whole[:-30])
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(whole)) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, data[:-1] + b"\1" if name.endswith("part0.npy") else data)
    with pytest.raises(Refusal, match="has been changed"):
        import_workspace(VISITOR, changed.getvalue())
    monkeypatch.setattr(people, "VISITOR_LIMITS", replace(people.VISITOR_LIMITS, disk_bytes=100))
    with pytest.raises(Refusal, match="may store"):
        import_workspace(VISITOR, whole)


@pytest.mark.parametrize("by_export", [False, True])
def test_a_workspace_of_format_1_opens_whole(home, by_export):
    """Never rewrite these files: they stand for what users have stored."""
    shutil.copytree(FORMAT_1, home)
    person = VISITOR if by_export else OWNERS
    if by_export:
        import_workspace(VISITOR, exported(OWNERS))
    [corpus] = (entry.read() for entry in person.entries("corpora"))
    models = {entry.name: entry.read() for entry in person.entries("models")}
    assert corpus.words_of(3) == ["denver", "broncos", "highlights"]
    assert original_rows(corpus)[0]["id"].to_pylist() == ["007", "008", "009", "010", "011"]
    model = models["Teams, skip-gram"]
    assert (model.corpus_id, model.settings["seed"]) == (corpus.id, 7)
    assert model.vectors[0] == pytest.approx([0.10816121, 0.08295044, 0.12514976, 0.05957013])
    assert len(continue_training(model, corpus)) == len(model) == 6
    assert models["Terms"].vectors.toarray().tolist() == [[1], [1]]
    assert person.workspace.decision(SavedView, "Lecture").query["space"] == [model.id]
    assert [found.labels for found in person.workspace.decisions(Corrections)] == [{1: "Seattle"}]
