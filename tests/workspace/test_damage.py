"""One bad file or failed write costs at most its item."""

import errno
import io
import os
import random
import shutil
import zipfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs.windows
import pytest

from lexiscope.engine import compiling, paths
from lexiscope.engine.commands.main import main
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import damage, items, people
from lexiscope.engine.workspace.damage import damage_in
from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.importing import import_workspace
from lexiscope.engine.workspace.people import OWNER, Person
from tests.workspace.contents import (
    CHILD,
    CORPUS,
    MODEL,
    OWNERS,
    VISITOR,
    Killed,
    contents,
    exported,
    failing_step,
    fill,
)

FULL = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
HELD = PermissionError(errno.EACCES, "Access is denied")
REPLACE = os.replace


def truncate(path, chance=None):
    size = path.stat().st_size
    path.write_bytes(path.read_bytes()[: chance.randrange(1, size) if chance else size // 2])


HARMS = {
    "truncate": truncate,
    "empty": lambda path, chance: path.write_bytes(b""),
    "remove": lambda path, chance: path.unlink(),
}


@pytest.mark.parametrize("harm", HARMS)
def test_any_bad_file_costs_at_most_its_item_and_a_backup_mends_it(harm, home, tmp_path):
    chance = random.Random(13)
    owners = {entry.folder: entry.name for entry in fill(OWNERS)}
    OWNERS.workspace.put_in_cache("ab", MODEL)
    OWNERS.workspace.set_note("staged corpus", {"id": "x"})
    whole, (backup, _) = contents(OWNERS), exported(OWNERS)
    stored = sorted(path for path in home.rglob("*") if path.is_file())
    assert {path.suffix for path in stored} == {".json", ".spare", ".npy", ".arrow"}
    for number, path in enumerate(stored):
        person = Person(OWNER, shutil.copytree(home, tmp_path / f"copy-{number}"))
        HARMS[harm](person.folder / path.relative_to(home), chance)
        is_bulk = path.parent in owners and path.stem != "entry"
        lost = [owners[path.parent]] if is_bulk else []

        rest = {label: value for label, value in whole.items() if label not in lost}
        assert contents(person) == rest, path
        assert [found.title.split("“")[1][:-1] for found in damage_in(person.workspace)] == lost
        assert person.workspace.note("staged corpus") in (None, {"id": "x"})
        cached = person.workspace.cached("ab") or person.workspace.put_in_cache("ab", MODEL)
        assert cached.read().labels == MODEL.labels

        file, left_out = exported(person)
        assert len(left_out) == len(lost) and all(name in left_out[0] for name in lost)
        if lost:
            elsewhere = Person(OWNER, tmp_path / f"elsewhere-{number}")
            assert lost[0] in import_workspace(elsewhere, file).left_out[0]
            assert contents(elsewhere) == rest
            import_workspace(person, backup)
            assert (contents(person), damage_in(person.workspace)) == (whole, [])


def test_a_decision_with_no_sound_copy_is_named_and_can_be_mended_or_removed():
    fill(OWNERS)
    workspace = OWNERS.workspace
    whole, (backup, _) = contents(OWNERS), exported(OWNERS)
    for repair in ("restore", "remove"):
        for path in workspace.root.glob("decisions/views/*"):
            path.write_bytes(b"{}")
        [found] = damage_in(workspace)
        assert "views" in found.title and len(contents(OWNERS)) == len(whole) - 1
        if repair == "restore":
            import_workspace(OWNERS, backup)
            assert contents(OWNERS) == whole
        else:
            damage.remove(workspace, found)
        assert damage_in(workspace) == []


def test_a_changed_byte_is_found_by_export_and_saving_again_mends_it(tmp_path, capsys):
    corpus, _ = fill(OWNERS)
    path = corpus.folder / "part1.npy"
    path.write_bytes(path.read_bytes()[:-1] + b"\x7f")
    assert main(["export", str(tmp_path / "all.zip")]) == 0
    assert "damaged: the corpus “Lines”" in capsys.readouterr().err
    assert main(["restore", str(tmp_path / "all.zip")]) == 0
    printed = capsys.readouterr()
    assert printed.out == "Model\n" and "the corpus “Lines”" in printed.err
    assert len(damage_in(OWNERS.workspace)) == 1
    assert OWNERS.workspace.save(CORPUS, "Lines").load().words_of(1) == ["pump", "repair"]
    assert damage_in(OWNERS.workspace) == []


def test_an_unreadable_item_of_the_right_length_is_refused_by_name():
    _, model = fill(OWNERS)
    path = model.folder / "record.json"
    path.write_bytes(bytes(path.stat().st_size))
    with pytest.raises(Refusal, match="the model “Model” are damaged"):
        model.load()
    assert OWNERS.entries("models") == []


def test_the_rest_of_a_file_with_one_bad_part_is_restored():
    fill(OWNERS)
    changed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(exported(OWNERS)[0])) as source,
        zipfile.ZipFile(changed, "w") as target,
    ):
        for name in source.namelist():
            is_bad = name.startswith("corpora") and name.endswith("part0.npy")
            target.writestr(name, b"" if is_bad else source.read(name))
    restored = import_workspace(VISITOR, changed.getvalue())
    assert restored.names == ["Model"] and "the corpus “Lines”" in restored.left_out[0]
    assert contents(VISITOR).keys() == contents(OWNERS).keys() - {"Lines"}


def test_a_damaged_sample_is_read_anew():
    words = people.sample("seattle").words
    [entry] = people.samples().entries("corpora")
    (entry.folder / "record.json").unlink()
    assert people.sample("seattle").words == words
    assert people.samples().entries("corpora")[0].verify()


def work(person):
    """Every kind of write, in a way that can be done again."""
    workspace = person.workspace
    finished = workspace.cached("ab") or workspace.put_in_cache("ab", CHILD)
    child = workspace.keep(finished, "Child")
    workspace.record(SavedView("Second", "home", {}))
    items.publish(person, child)
    items.rename(person, child, "Renamed")
    items.withdraw(person, child)


@pytest.mark.parametrize(("problem", "lasting"), [(HELD, False), (FULL, True), (Killed(), True)])
def test_any_failed_write_or_rename_loses_nothing(problem, lasting, home, tmp_path):
    fill(OWNERS)
    before = contents(OWNERS)
    undisturbed = Person(OWNER, shutil.copytree(home, tmp_path / "undisturbed"))
    work(undisturbed)
    after = contents(undisturbed)
    for number in count(1):
        person = Person(OWNER, shutil.copytree(home, tmp_path / f"copy-{number}"))
        with failing_step(number, problem, lasting) as failed, suppress(Killed):
            try:
                work(person)
            except Refusal as refusal:
                assert problem.strerror in str(refusal)
                assert lasting or failed != [REPLACE], "a rename is tried again"
        if not failed:
            break
        assert before.items() <= contents(person).items()
        assert damage_in(person.workspace) == damage_in(person.published) == []
        work(person)
        assert contents(person) == after
    assert number > 30


def test_a_finished_model_outlasts_a_rename_that_keeps_failing(monkeypatch):
    workspace = OWNERS.workspace
    finished = workspace.put_in_cache("ab", MODEL)

    def held(source, target):
        if source.is_dir():
            raise HELD
        REPLACE(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", held)
        with pytest.raises(Refusal, match="Access is denied"):
            workspace.keep(finished, "Model")
    assert workspace.keep(workspace.cached("ab"), "Model").read().labels == MODEL.labels


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named_as_the_cause(monkeypatch, tmp_path, capsys):
    fill(OWNERS)
    real = Path.open

    def full(path, mode="r", *args, **kwargs):
        return real(Path("/dev/full") if "w" in mode else path, mode, *args, **kwargs)

    monkeypatch.setattr(Path, "open", full)
    with pytest.raises(Refusal, match="disk is full"):
        OWNERS.workspace.save(Space(["a"], MODEL.vectors[:1].repeat(9999, 1)), "Large")
    assert main(["export", str(tmp_path / "all.zip")]) == 1
    assert "disk is full" in capsys.readouterr().err


def test_on_windows_compiled_code_is_not_in_the_cache_that_a_delete_empties(monkeypatch, tmp_path):
    monkeypatch.delenv("LEXISCOPE_HOME")
    monkeypatch.setattr(platformdirs, "PlatformDirs", platformdirs.windows.Windows)
    monkeypatch.setattr(platformdirs.windows, "get_win_folder", lambda name: str(tmp_path))
    compiled = compiling._cache_folder.__wrapped__("")
    assert paths.home() == compiled.parent == tmp_path / "lexiscope"
    compiled.mkdir(parents=True)
    OWNERS.workspace.delete(fill(OWNERS)[0])
    assert compiled.exists()


def test_an_owner_key_that_was_cut_short_is_replaced(home):
    key = people.owner_key()
    assert people.owner_key() == key
    (home / "owner.key").write_bytes(b"\xffa")
    assert len(people.owner_key()) == len(key)


def test_a_damaged_published_copy_is_named_to_the_owner_and_publishing_mends_it():
    _, model = fill(OWNERS)
    items.publish(OWNERS, model)
    (items.published_copy(OWNERS, model).folder / "part0.npy").unlink()
    [found] = damage.damage_for(OWNERS)
    assert found.title == "the published copy of the model “Model”"
    assert damage.damage_for(VISITOR) == VISITOR.entries("models") == []
    items.publish(OWNERS, model)
    assert damage.damage_for(OWNERS) == [] and len(VISITOR.entries("models")) == 1
