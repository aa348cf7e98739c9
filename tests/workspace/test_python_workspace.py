import numpy as np
import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.reports.origins import origin_of
from lexiscope.engine.spaces.methods import WORD_METHODS
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.importing import import_workspace
from tests.topics import BIRDS, FRUIT, TOOLS, sentences
from tests.workspace.contents import CHILD, CORPUS, MODEL, OWNERS, VISITOR, contents, exported, fill


def test_items_are_listed_without_being_read(monkeypatch):
    fill(OWNERS)
    OWNERS.published.save(CHILD, "Public")
    monkeypatch.delattr(Entry, "load")
    models = lx.Workspace().models
    assert sorted(models) == ["Model", "Public"] and "Model" in models
    assert models.get("Other") is None
    with pytest.raises(lx.Refusal, match=r"^There is no model “Other”\. .*“Model”, “Public”"):
        models["Other"]


def test_a_space_is_saved_and_read_with_all_that_it_was_made_from(tmp_path):
    child = lx.Space(CHILD, CORPUS, {"model": lx.Space(MODEL, CORPUS)})
    assert lx.Workspace(str(tmp_path / "other")).save(child, "Child") == "Child"
    found = lx.Workspace(tmp_path / "other").models["Child"]
    parent = found._parents["model"]
    assert (found.id, parent.id, parent._corpus.id) == (CHILD.id, MODEL.id, CORPUS.id)
    assert len(lx.Workspace().models) == 0


def test_saving_overwrites_nothing_and_says_so():
    workspace = lx.Workspace()
    workspace.save(lx.from_texts(["one"]), "Notes")
    with pytest.warns(UserWarning, match="saved already, as “Notes”"):
        assert workspace.save(lx.from_texts(["one"]), "Again") == "Notes"
    with pytest.warns(UserWarning, match="is taken"):
        assert workspace.save(lx.from_texts(["two"]), "Notes") == "Notes (2)"
    workspace.corpora.rename("Notes", "Again")
    assert sorted(workspace.corpora) == ["Again", "Notes (2)"]


def test_a_damaged_item_is_refused_as_such():
    _, model = fill(OWNERS)
    (model.folder / "part0.npy").unlink()
    with pytest.raises(lx.Refusal, match="“Model” are damaged"):
        lx.Workspace().models["Model"]


def test_bad_arguments_are_refused(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    for call, reason in (
        (lambda: lx.Workspace(tmp_path), "holds other files"),
        (lambda: lx.Workspace(tmp_path / "thesis.txt"), "is a file"),
        (lambda: lx.Workspace(3), "must be a path"),
        (lambda: lx.Workspace().save(["text"], "Name"), "not list"),
        (lambda: lx.show("text"), "not str"),
    ):
        with pytest.raises(lx.Refusal, match=reason):
            call()


@pytest.mark.slow
def test_every_kind_of_item_passes_the_checks_of_an_import_and_keeps_its_id(tmp_path):
    texts = [*sentences(FRUIT, TOOLS, BIRDS), ""]
    sheet = pd.DataFrame({"text": texts, "number": [None, *range(1, len(texts))]})
    sheet.to_csv(tmp_path / "sheet.csv", index=False)
    sheet.to_excel(tmp_path / "sheet.xlsx", index=False)
    sheet.to_parquet(tmp_path / "sheet.parquet")
    (tmp_path / "prose.txt").write_text("\n\n".join(texts))
    made = {path.name: lx.read(path) for path in sorted(tmp_path.glob("*.*"))}
    corpus = made["frame"] = lx.from_texts(sheet, text_column="text")
    made |= {method: lx.train(corpus, method) for method in WORD_METHODS}
    made |= {f"by {method}": lx.embed(corpus, method) for method in ("tfidf", "lsa", "mean", "sif")}
    made["brought"] = lx.embed(corpus, np.eye(len(corpus)))
    made["continued"] = made["cbow"].continue_training(made["prose.txt"])
    made["svd"].save(tmp_path / "vectors.bin")
    made["loaded"] = lx.load(tmp_path / "vectors.bin")
    for name, value in made.items():
        assert lx.Workspace().save(value, name) == name
    assert import_workspace(VISITOR, exported(OWNERS)[0]).left_out == []
    arrived = contents(VISITOR)
    assert arrived == contents(OWNERS)
    assert [arrived[name][0] for name in made] == [value.id for value in made.values()]


def test_a_reports_python_finds_its_model_after_a_rename_and_takes_no_namesake():
    _, model = fill(OWNERS)
    origin = origin_of(model.load(), OWNERS)
    code = origin.template.format(*map(repr, origin.values))
    lx.Workspace().models.rename("Model", "Renamed")
    OWNERS.workspace.save(CHILD, "Model")
    assert eval(code).id == model.id
    OWNERS.workspace.delete(model)
    with pytest.raises(lx.Refusal, match="“Model” that this needs is not in this workspace"):
        eval(code)


def test_a_blank_name_leaves_the_old_one():
    fill(OWNERS)
    with pytest.raises(lx.Refusal, match="still “Model”"):
        lx.Workspace().models.rename("Model", " ")
    assert list(lx.Workspace().models) == ["Model"]
