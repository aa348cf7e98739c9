"""Training, evaluating and training again, on synthetic text whose topics are known."""

import json
from dataclasses import replace

import numpy as np
import pytest

import lexiscope as lx
from lexiscope.engine.analysis.evaluation.stability import retrain
from lexiscope.engine.analysis.groups.change import measure_change
from lexiscope.engine.api.space_training import lineage_in
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.reading import draft_corpus
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.flows.batches import in_turn
from lexiscope.engine.flows.change import rerun_models
from lexiscope.engine.flows.lineage import lineage_of
from lexiscope.engine.flows.question_lists import remove_list, save_lists, saved_lists
from lexiscope.engine.reports.train_command import train_command
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.predicted.continuing import continue_training
from lexiscope.engine.spaces.recipes import follow, recipe_of
from lexiscope.engine.spaces.vector_files.read import read_vectors
from lexiscope.engine.workspace.people import OWNER, Person
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

QUICK = {"dim": 12, "epochs": 8, "sample": 0.0}
OLD = sentences(FRUIT, TOOLS, BIRDS, count=150)
NEW = sentences([*TOOLS, "apple", "saw"], BIRDS, count=150)
PAIRS = "apple mango 9\ncrow robin 8\ndrill wrench 7\napple drill 1\ncrow lemon 2\nswift pliers 0\n"


@pytest.fixture(scope="module")
def family():
    """A model, and its continuation on text in which "apple" is a tool and no fruit occurs."""
    parent = lx.train(lx.from_texts(OLD), "skipgram", **QUICK)
    return parent, parent.continue_training(lx.from_texts(NEW), sample=0.0)


def saved_chain(**first_settings):
    """Three models in the owner's workspace, each continued from the one before."""
    workspace = Person(OWNER).workspace
    stemmed = Tokeniser(stem=True)
    corpora = [from_texts(OLD, stemmed), from_texts(NEW), from_texts(["Red Robins sing"] * 40)]
    entries = {}
    model = None
    for name, corpus in zip("abc", corpora, strict=True):
        entries[f"text {name}"] = workspace.save(corpus, f"text {name}")
        corpus = entries[f"text {name}"].load()
        if model is None:
            model = build_space(corpus, "skipgram", QUICK | first_settings)
        else:
            model = continue_training(model, corpus, {"epochs": 2})
        entries[name] = workspace.save(model, name)
        model = entries[name].load()
    return entries


def test_trust_repeats_the_continuation(family):
    _, child = family
    result = child.stability("mango", 2, top=4)
    assert result.summary.endswith("neighbours of mango hold every time")
    assert result.table["held"].max() == 2  # the new text alone does not have the word
    assert result.notes == ["This model was continued, so each run repeats its 2 trainings."]


def test_movement_between_two_models_is_that_of_their_stored_vectors(family):
    parent, child = family
    stored = measure_change([parent._space], [child._space])
    result = lx.change(parent, child)
    moved = result.table.set_index("word")["moved"]
    assert moved[stored.words].tolist() == pytest.approx(stored.moved, abs=1e-6)
    assert result.table["word"][0] == "apple" and "new seed" in result.table
    assert "new seed" not in lx.change(parent, child, noise=False).table
    assert result.nearest("apple", 0)[0] in FRUIT and "not ranked" in result.describe("saw")
    with pytest.raises(lx.Refusal, match="same model"):
        lx.change(parent, parent)


def test_the_noise_of_a_continuation_leaves_out_the_training_that_both_share(family):
    parent, child = family
    ((model, rerun),) = rerun_models([lineage_in(parent), lineage_in(child)], in_turn())
    assert model is child._space and rerun.parents == {"model": parent.id}
    assert rerun.dense([rerun.index["mango"]])[0] == pytest.approx(parent["mango"], abs=1e-6)
    assert not np.allclose(rerun.dense([rerun.index["apple"]])[0], child["apple"])


@pytest.mark.parametrize("trainer", ["lexiscope", "gensim"])
def test_a_chain_is_made_again_exactly_with_its_tokeniser_phrases_and_trainer(trainer):
    entries = saved_chain(trainer=trainer)
    model = entries["c"].load()
    assert model.parents == {"model": entries["b"].id}
    recipe = recipe_of(lineage_of(Person(OWNER), model))
    again = follow(recipe)
    assert again.labels == model.labels and "appl" in again.labels
    assert np.array_equal(again.vectors, model.vectors)
    shaken = retrain(recipe, 1)
    assert shaken.labels == model.labels and not np.allclose(shaken.vectors, model.vectors)


def test_what_is_missing_is_named_and_the_rest_is_still_repeated():
    entries = saved_chain()
    workspace = Person(OWNER).workspace
    workspace.discard(entries["text a"].folder)
    models = lx.Workspace().models
    assert "Only the continuation" in models["c"].stability("crow", 2).notes[0]
    with pytest.raises(lx.Refusal, match="its corpus has been deleted"):
        models["a"].stability("crow")
    other = lx.train(lx.from_texts(OLD), "cbow", **QUICK)
    assert "noise of Before is not measured" in lx.change(models["a"], other).notes[0]
    assert lx.change(models["a"], models["c"]).notes == []
    workspace.discard(entries["b"].folder)
    with pytest.raises(lx.Refusal, match="continued from has been deleted"):
        lx.Workspace().models["c"].stability("crow")


def test_a_continued_model_that_names_no_parent_is_matched_with_the_right_one():
    entries = saved_chain()
    owner = Person(OWNER)
    decoy = build_space(entries["text a"].load(), "skipgram", QUICK | {"seed": 2})
    owner.workspace.save(decoy, "decoy")
    unnamed = replace(entries["b"].load(), parents={})
    assert lineage_of(owner, unnamed)[1][0].id == entries["a"].id
    owner.workspace.discard(entries["a"].folder)
    assert len(lineage_of(owner, unnamed)) == 1


def test_a_sweep_of_a_continued_model_goes_on_from_its_parent(family, tmp_path):
    _, child = family
    (tmp_path / "pairs.txt").write_text(PAIRS)
    epochs = child.settings["epochs"]
    table = lx.sweep(child, {"epochs": [epochs, 1]}, score_on=tmp_path / "pairs.txt").table
    assert table["epochs"].tolist() == [1, epochs] and table["attempted"].tolist() == [6, 6]
    assert table["score"][1] == lx.evaluate(child, tmp_path / "pairs.txt")["score"][3]
    with pytest.raises(lx.Refusal, match="one or more of epochs"):
        lx.sweep(child, {"dim": [5, 10]})


def test_a_reports_command_and_python_give_the_same_vectors_and_scores(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text("\n".join(OLD))
    (tmp_path / "pairs.txt").write_text(PAIRS)
    corpus = draft_corpus([tmp_path / "text.txt"]).corpus
    on_the_page = build_space(corpus, "cbow", QUICK)
    assert main(train_command(on_the_page, corpus)) == 0
    in_python = lx.train(lx.read("text.txt"), "cbow", **QUICK)
    assert np.array_equal(read_vectors(tmp_path / "vectors.bin").vectors, on_the_page.vectors)
    assert np.array_equal(in_python.vectors, on_the_page.vectors)

    capsys.readouterr()
    assert main(["evaluate", "vectors.bin", "--list", "pairs.txt", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)["scores"][3]
    row = lx.evaluate(in_python, ["pairs.txt"]).iloc[3]
    assert (row["set"], row["score"], row["attempted"]) == ("pairs", printed["spearman"], 6)


def test_several_models_are_named_and_scored_on_shared_words(family):
    board = lx.leaderboard(list(family))
    assert board.names == ["Word2vec skip-gram (1)", "Word2vec skip-gram (2)"]
    assert board.words == [18, 18] and lx.leaderboard(family, shared=False).words == [18, 19]
    assert set(lx.evaluate({"old": family[0], "new": family[1]})["model"]) == {"old", "new"}
    for wrong in ([], "king", [family[0], None]):
        with pytest.raises(lx.Refusal):
            lx.evaluate(wrong)


def test_history_has_the_loss_the_replay_and_what_moved(family):
    parent, child = family
    loss = parent.history().loss
    assert loss["loss"].iloc[-1] < loss["loss"].iloc[0]
    assert list(parent.history().figure.data[0].y) == loss["loss"].tolist()
    assert not parent.history(0).table.equals(parent.history().table)
    assert child.history().table["word"][0] == "apple"
    assert child.history().new_words["word"].tolist() == ["saw"]
    again = parent.continue_training(lx.from_texts(NEW), **child.settings)
    assert np.array_equal(again.vectors, child.vectors)


def test_a_bad_split_is_refused_before_any_training():
    corpus = lx.Corpus(from_texts(OLD, metadata={"side": ["a", "b", "c"] * 150}))
    for column, options, cause in (
        ("year", {}, "no column “year”. The columns are: side"),
        ("side", {"other": "a"}, "first group too"),
        ("side", {"group": "a", "other": "z"}, "No document has the value “z”"),
        ("side", {"group": "a", "other": "b"}, "needs 2,000"),
    ):
        with pytest.raises(lx.Refusal, match=cause):
            lx.change_within(corpus, column, **options)


def test_word_lists_last_and_none_replaces_another():
    workspace = Person(OWNER).workspace
    files = [Upload("mine.txt", PAIRS.encode()), Upload("mine.txt", b"a king b queen")]
    notes = save_lists(workspace, [Upload("bad.txt", b"two words"), *files])
    assert len(notes) == 1 and notes[0].startswith("bad.txt holds no list")
    lists = lx.word_lists()
    assert lists["mine"].ratings == [9, 8, 7, 1, 2, 0]
    assert lists["mine 2"].sections == {"mine": [["a", "king", "b", "queen"]]}
    remove_list(workspace, lists["mine"])
    assert saved_lists(workspace) == [lists["mine 2"]]
