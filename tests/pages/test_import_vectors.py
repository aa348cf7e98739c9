"""Synthetic embeddings, from the preview to another computer's workspace."""

import numpy as np
import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.commands.main import main
from lexiscope.engine.workspace.people import OWNER, Person
from tests.pages.harness import Screen

VECTORS = np.random.default_rng(2).normal(size=(30, 4)).astype(np.float32)
FRAME = pd.DataFrame(
    {
        "body": [f"the review number {row}" for row in range(30)],
        "code": [f"r{row}" for row in range(30)],
        "shop": ["north", "south"] * 15,
    }
).join(pd.DataFrame(VECTORS).add_prefix("d"))


@pytest.fixture
def preview(tmp_path):
    FRAME.to_csv(tmp_path / "reviews.csv", index=False)
    staged = {"id": "1", "path": str(tmp_path / "reviews.csv")}
    Person(OWNER).workspace.set_note("staged vectors", staged)
    return Screen("corpus", tab="Import vectors")


def box(screen, label):
    return next(each for each in screen.app.selectbox if each.label == label)


def choose(screen, label, option):
    box(screen, label).set_value(option)
    assert not screen.run().crashes


def save(screen):
    next(each for each in screen.app.button if each.label == "Save vectors").click()
    assert not screen.run().crashes


def test_documents_and_their_columns_are_saved_and_move_with_an_export(
    preview, tmp_path, monkeypatch
):
    labels = ["The rows are", "Words or texts", "Vectors", "Up to column"]
    assert [box(preview, label).value for label in labels] == ["documents", "body", "d0", "d3"]
    save(preview)
    assert main(["export", str(tmp_path / "all.zip")]) == 0
    monkeypatch.setenv("LEXISCOPE_HOME", str(tmp_path / "elsewhere"))
    assert main(["restore", str(tmp_path / "all.zip")]) == 0

    space = lx.Workspace().models["reviews"]
    assert space.id == lx.load(tmp_path / "reviews.csv").id
    space.save(tmp_path / "again.csv")
    again = pd.read_csv(tmp_path / "again.csv", dtype=dict.fromkeys(FRAME.columns[3:], "float32"))
    assert again.equals(FRAME.rename(columns={"body": "text"}))


def test_each_guess_can_be_changed(preview):
    choose(preview, "Words or texts", "code")
    assert box(preview, "The rows are").value == "words"
    choose(preview, "Vectors", "d1")
    choose(preview, "Up to column", "d2")
    save(preview)
    space = lx.Workspace().models["reviews"]
    assert space.labels == list(FRAME["code"])
    assert np.array_equal(space.vectors, VECTORS[:, 1:3])


def test_the_choices_outlast_a_refresh(preview):
    choose(preview, "Words or texts", "code")
    choose(preview, "Vectors", "d1")
    choose(preview, "Rows to read", "0")
    refreshed = Screen("corpus", tab="Import vectors")
    assert box(refreshed, "Rows to read").value == "0"
    save(refreshed)
    space = lx.Workspace().models["reviews"]
    assert space.labels == list(FRAME["code"])
    assert np.array_equal(space.vectors, VECTORS[:, 1:])


def test_dates_that_could_be_either_way_can_be_settled(preview, tmp_path):
    path = tmp_path / "dated.csv"
    FRAME.assign(shop=["01/02/2024", "02/01/2024"] * 15).to_csv(path, index=False)
    Person(OWNER).workspace.set_note("staged vectors", {"id": "2", "path": str(path)})
    choose(preview.run(), "Dates", "day-first")
    save(preview)
    assert list(lx.Workspace().corpora["dated"].metadata["shop"][:2]) == [
        "2024-02-01",
        "2024-01-02",
    ]
    assert lx.Workspace().models["dated"].id == lx.load(path, dates="day-first").id
