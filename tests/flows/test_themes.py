"""Themes of synthetic sheets whose topics are known."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from msgspec.structs import replace
from sklearn.metrics import adjusted_mutual_info_score

import lexiscope as lx
from lexiscope.engine.analysis.themes import finding
from lexiscope.engine.analysis.themes.naming import Namer
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.flows.themes.applied import apply_themes
from lexiscope.engine.flows.themes.stored import StoredThemes
from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.engine.workspace.sorter_files import find_sorter, write_sorter
from tests.topics import BIRDS, FRUIT, TOOLS, sentences


@pytest.fixture(scope="module")
def corpus():
    return lx.from_texts([*sentences(FRUIT, TOOLS, BIRDS, count=60), "?!"])


@pytest.fixture(scope="module")
def themes(corpus):
    found = lx.themes(corpus, "blend")
    for row, name in enumerate(["Fruit", "Tools", "Birds"]):
        found = found.rename(found.columns["theme"][row], name)
    return found


def blobs(groups, each, seed=0):
    random = np.random.default_rng(seed)
    truth = np.tile(np.arange(groups), each)
    centres = random.standard_normal((groups, 48))
    return (centres[truth] + 0.3 * random.standard_normal((len(truth), 48))).astype("f"), truth


def counts(themes):
    return themes.table["theme"].value_counts().to_dict()


def test_topics_become_themes_and_a_text_without_words_is_other(corpus, themes):
    assert themes.columns["theme"] == ["Fruit", "Tools", "Birds"] * 60 + ["Other"]
    assert themes.outline["count"].sum() == 181 and "1 left as Other" in themes.summary
    assert set(themes.quotes("Tools")["text"]) <= set(
        sentences(FRUIT, TOOLS, BIRDS, count=60)[1::3]
    )
    found = lx.themes(corpus, "blend")
    assert set(found.columns["theme"][0].lower().replace(",", "").split()) <= set(FRUIT)
    assert found.columns == themes.undo().undo().undo().columns


@pytest.mark.parametrize("model", ["tfidf", "sif"])
def test_other_methods_find_them_too(corpus, model):
    found = lx.themes(corpus, model).table["theme"][:-1]
    assert pd.crosstab(found, np.arange(180) % 3).astype(bool).sum(axis=1).eq(1).all()


def test_many_topics_are_subthemes_of_at_most_fifteen_themes_and_strays_are_other():
    vectors, truth = blobs(30, 20)
    strays = np.random.default_rng(5).standard_normal((5, 48)).astype("f")
    found = finding.find_partition(np.vstack([vectors, strays]), seed=1)
    assert adjusted_mutual_info_score(truth, found.subtheme_of[:-5]) > 0.99
    assert found.theme_of.max() + 1 == 15 and (found.subtheme_of[-5:] == -1).all()


def test_rows_beyond_the_sample_get_their_themes_too(monkeypatch):
    monkeypatch.setattr(finding, "SAMPLE", 400)
    vectors, truth = blobs(12, 1000)
    found = finding.find_partition(vectors, seed=1)
    assert len(found.subtheme_of) == 12_000 and np.mean(found.subtheme_of == -1) < 0.01
    assert adjusted_mutual_info_score(truth, found.subtheme_of) > 0.98


def test_a_stock_answer_is_a_subtheme_of_its_own():
    vectors, _ = blobs(3, 50)
    copies = np.tile(np.random.default_rng(5).standard_normal(48).astype("f"), (40, 1))
    found = finding.find_partition(np.vstack([vectors, copies]), seed=1).subtheme_of
    assert found[-1] >= 0 and np.count_nonzero(found == found[-1]) == 40


@pytest.mark.parametrize("texts", [["one two", "three"], ["same"] * 50, ["?", "!", "…", "."]])
def test_too_few_different_texts_are_refused(texts):
    with pytest.raises(lx.Refusal):
        lx.themes(lx.from_texts(texts), "blend")


def test_names_are_whole_phrases_as_they_were_written():
    texts = ["Der Deutsche Bahn Zug", "die Deutsche Bahn", "mein Passwort", "das Passwort fehlt"]
    namer = Namer(from_texts(texts, Tokeniser("de", stem=True)))
    first, second, again = namer.names([np.array([0, 1]), np.array([2, 3]), np.array([0, 1])])
    assert first.startswith("Deutsche Bahn") and second.startswith("Passwort") and again != first


def test_german_texts_need_no_download():
    topics = ["Rechnung Betrag Zahlung Mahnung Konto", "Paket Lieferung Versand Zustellung Bote"]
    texts = sentences(*(topic.split() for topic in topics), count=30)
    found = lx.themes(lx.from_texts(texts, language="de"), "blend").table["theme"]
    assert not set(found[::2]) & set(found[1::2]) - {"Other"}
    assert found.ne("Other").mean() > 0.9


def test_each_change_and_its_undoing(themes):
    assert counts(themes.merge("Birds", "Fruit")) == {"Fruit": 120, "Tools": 60, "Other": 1}
    assert counts(themes.merge("birds", "Other"))["Other"] == 61
    moved = themes.move([1, 181], "Tools")
    assert counts(moved) == {"Fruit": 59, "Tools": 62, "Birds": 60}
    assert moved.changes[-1] == "Moved 2 rows to “Tools”"
    assert moved.undo().columns == themes.columns
    split = themes.split("Fruit")
    assert len(split.names) == 4 and 30 <= counts(split)["Fruit"] < 60
    subtheme = themes.outline.iloc[0]
    finer = themes.split(f"{subtheme['theme']} > {subtheme['subtheme']}")
    assert len(finer.outline) == len(themes.outline) + 1 and counts(finer) == counts(themes)


def test_a_described_theme_takes_its_rows_but_none_moved_by_hand(themes):
    pooled = themes.merge("Birds", "Fruit").move([3], "Tools")
    added = pooled.add("Flying", "eagle, heron, crow, finch and other birds")
    rows = added.rows("Flying")["row"]
    assert len(rows) > 30 and (rows % 3 == 0).all() and 3 not in rows.tolist()


@pytest.mark.parametrize(
    "change",
    [
        ("rename", "Fruit", "tools"),
        ("rename", "Fruit", "other"),
        ("rename", "Fruit", " "),
        ("rename", "Other", "Rest"),
        ("rename", "Fish", "Cod"),
        ("merge", "Fruit", "Fruit"),
        ("split", 3),
        ("move", [999], "Fruit"),
        ("move", [], "Fruit"),
        ("move", "12", "Fruit"),
        ("add", "Nonsense", "zzqx"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(themes, change):
    with pytest.raises(lx.Refusal):
        getattr(themes, change[0])(*change[1:])


def test_saved_themes_keep_every_change_and_set_new_rows_apart(corpus, themes, tmp_path):
    changed = themes.move([1], "Tools")
    write_sorter(changed.sorter("January"), tmp_path / "saved")
    saved = find_sorter(tmp_path / "saved")
    assert apply_themes(saved, corpus._corpus).columns == changed.columns
    texts = [" ".join(FRUIT), " ".join(BIRDS), "the parliament passed a new tax law", "?"]
    applied = apply_themes(saved, from_texts(texts))
    assert applied.columns["theme"] == ["Fruit", "Birds", "Possibly new", "Other"]
    assert applied.possibly_new["row"].tolist() == [3]


def test_themes_of_brought_vectors_need_the_next_sheets_own():
    vectors, _ = blobs(3, 40)
    old = lx.from_texts(sentences(FRUIT, TOOLS, BIRDS, count=30))
    new = lx.from_texts(["text"] * 30)
    found = lx.themes(old, vectors=vectors[:90])
    saved = found.sorter("Mine")
    applied = apply_themes(saved, new._corpus, lx.embed(new, vectors[90:])._space)
    assert applied.columns["theme"] == found.columns["theme"][:30]
    for wrong in (None, lx.embed(new, vectors[90:, :5])._space):
        with pytest.raises(lx.Refusal, match="same model"):
            apply_themes(saved, new._corpus, wrong)
    with pytest.raises(lx.Refusal, match="damaged"):
        apply_themes(replace(saved, facts=saved.facts | {"outline": []}), new._corpus)


def test_changes_stay_with_their_rows_through_an_export(corpus, themes, tmp_path, monkeypatch):
    def stored():
        return StoredThemes(Person(OWNER).workspace, corpus._corpus, "blend", 1)

    lx.Workspace().save(corpus, "Sheet")
    changed = themes.move([1], "Tools")
    stored().write(changed)
    assert main(["export", str(tmp_path / "work.zip")]) == 0
    monkeypatch.setenv("LEXISCOPE_HOME", str(tmp_path / "elsewhere"))
    assert main(["restore", str(tmp_path / "work.zip")]) == 0
    assert stored().read().columns == changed.columns
    assert stored().read().undo().columns == themes.columns


@pytest.mark.parametrize("source", ["embedding", "all.npy", "filled.npy", "all.csv"])
def test_the_command_takes_vectors_from_a_column_or_a_file(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    vectors, truth = blobs(3, 20)
    texts = sentences(FRUIT, TOOLS, BIRDS, count=20)
    texts[4] = ""
    sheet = pd.DataFrame({"id": "007", "body": texts, "embedding": vectors.round(3).tolist()})
    sheet.to_csv("in.csv", index=False, sep=";")
    np.save("all.npy", vectors)
    np.save("filled.npy", np.delete(vectors, 4, axis=0))
    pd.DataFrame(vectors).add_prefix("d").to_csv("all.csv", index=False)
    assert main(["themes", "in.csv", "--vectors", source, "--out", "out.csv", "--save", "s"]) == 0
    back = pd.read_csv("out.csv", sep=";", dtype=str, keep_default_na=False)
    assert list(back) == [*sheet, "theme", "subtheme"] and set(back["id"]) == {"007"}
    assert back["theme"][4] == "" and find_sorter("s").kind == "themes"
    assert adjusted_mutual_info_score(np.delete(truth, 4), back["theme"].drop(4)) > 0.99


@pytest.mark.parametrize(
    "flags",
    [
        ["--vectors", "nowhere"],
        ["--vectors", "id"],
        ["--vectors", "id", "--model", "sif"],
        ["--seed", "-1"],
        ["--save", "in.csv"],
        ["--save", "out.csv"],
    ],
)
def test_the_command_refuses_before_it_writes(flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"id": "a", "body": sentences(FRUIT, count=9)}).to_csv("in.csv", index=False)
    assert main(["themes", "in.csv", "--out", "out.csv", *flags]) == 1
    assert not (tmp_path / "out.csv").exists()


def test_any_run_of_changes_keeps_every_row_and_no_two_parts_share_a_path(themes):
    random = np.random.default_rng(0)
    for _ in range(80):
        paths = [part.path for part in themes.arrangement.parts]
        assert len({path.casefold() for path in paths}) == len(paths)
        assert themes.outline["count"].sum() == 181 and themes.summary
        one, other = random.choice(paths, 2).tolist()
        changes = [
            ("split", one),
            ("split", other),
            ("merge", one, other),
            ("rename", one, f"Name {random.integers(3)}"),
            ("move", random.integers(1, 182, 9), one),
        ]
        action, *arguments = changes[random.integers(len(changes))]
        with suppress(lx.Refusal):
            themes = getattr(themes, action)(*arguments)
    assert len(themes.edits) > 30
