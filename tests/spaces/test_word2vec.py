"""Training as users meet it, on synthetic text whose topics are known."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from gensim.models import KeyedVectors

from lexiscope.engine.analysis.analogies.solving import solved_examples
from lexiscope.engine.analysis.evaluation.scoring import evaluate
from lexiscope.engine.analysis.similarity.unseen import including
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.paths import ASSETS
from lexiscope.engine.progress import Cancelled
from lexiscope.engine.spaces.methods import TRAINED, build_space, plan
from lexiscope.engine.spaces.predicted.continuing import continue_training
from lexiscope.engine.spaces.predicted.model import weights_of
from lexiscope.engine.spaces.showcase import load_showcase, save_showcase
from tests.topics import BIRDS, FRUIT, TOOLS, cosines, sentences, topics_are_apart

QUICK = {"dim": 20, "epochs": 5, "sample": 0.0, "phrases": False}


@pytest.fixture(scope="module")
def corpus():
    return from_texts(sentences(FRUIT, TOOLS, BIRDS))


@pytest.fixture(scope="module")
def model(corpus):
    return build_space(corpus, "skipgram", QUICK)


@pytest.mark.parametrize(
    ("method", "chosen"),
    [
        ("skipgram", {}),
        ("cbow", {}),
        ("skipgram", {"threads": 4}),
        ("skipgram", {"trainer": "gensim"}),
        ("cbow", {"trainer": "gensim"}),
        ("hierarchical", {}),
        ("fasttext", {}),
    ],
)
def test_every_method_finds_the_topics(corpus, method, chosen):
    space = build_space(corpus, method, QUICK | chosen)
    assert topics_are_apart(space)
    assert space.labels == corpus.words and (space.counts == corpus.counts).all()
    assert not topics_are_apart(replace(space, vectors=space.arrays["snapshots"][0]))
    last = space.vectors - space.vectors.mean(axis=0)
    np.testing.assert_allclose(space.arrays["snapshots"][-1], last, atol=0.01)


@pytest.mark.parametrize(("trainer", "near"), [("lexiscope", 0.3), ("gensim", 0.35)])
def test_the_weights_predict_shifted_pmi(corpus, trainer, near):
    """A fruit is three times as likely beside a fruit, so the best score is log(3 / negatives)."""
    space = build_space(corpus, "skipgram", QUICK | {"trainer": trainer})
    inputs, outputs = weights_of(space)
    scores = outputs @ inputs[space.index["apple"]]
    assert scores[[space.index[word] for word in FRUIT]] == pytest.approx(np.log(3 / 10), abs=near)
    assert scores[[space.index[word] for word in TOOLS]].max() < -3


def test_the_loss_falls_from_chance_to_the_best_possible(model):
    best = np.log(13 / 3) + 10 / 3 * np.log(13 / 10)
    assert model.info["loss"][0] > 3.5
    assert model.info["loss"][-1] == pytest.approx(best, abs=0.05)


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
@pytest.mark.parametrize("threads", [1, 2, 3, 16])
def test_the_same_seed_and_threads_give_identical_vectors(corpus, method, threads):
    chosen = QUICK | {"threads": threads, "epochs": 40, "sample": 0.01}
    first, again = (build_space(corpus, method, chosen).vectors for _ in range(2))
    assert (first == again).all()
    assert (first != build_space(corpus, method, chosen | {"seed": 2}).vectors).any()


@pytest.mark.parametrize("method", ["skipgram", "cbow", "hierarchical", "fasttext"])
@pytest.mark.parametrize("threads", [2, 16])
def test_threads_that_all_train_the_same_few_words_learn_as_one_does(corpus, method, threads):
    chosen = QUICK | {"epochs": 100}
    alone = build_space(corpus, method, chosen | {"threads": 1})
    together = build_space(corpus, method, chosen | {"threads": threads})
    assert topics_are_apart(together) and together.notes == alone.notes
    ends = [np.mean(space.info["loss"][-10:]) for space in (alone, together)]
    assert ends[1] == pytest.approx(ends[0], rel=0.02)


@pytest.mark.parametrize(("physical", "allowed", "used"), [(16, 32, 16), (64, 2, 2), (None, 8, 1)])
def test_every_physical_core_is_used_by_default(monkeypatch, physical, allowed, used):
    monkeypatch.setattr("psutil.cpu_count", lambda logical=True: physical)
    monkeypatch.setattr("loky.cpu_count", lambda: allowed)
    assert plan(from_texts(["a b " * 100_000]), "skipgram")["threads"] == used
    assert plan(from_texts(["a b " * 100]), "skipgram")["threads"] == 1


EXTREMES = [
    {"window": 100},
    {"negative": 100},
    {"window": 100, "negative": 100, "alpha": 1.0, "threads": 2},
    {"dim": 1000, "negative": 1, "window": 1},
]


@pytest.mark.parametrize(
    ("method", "extreme"), [*product(["skipgram", "cbow"], EXTREMES), ("skipgram", {"alpha": 1.0})]
)
def test_extreme_settings_still_learn(method, extreme):
    long_documents = [" ".join(sentences(topic, count=30)) for topic in (FRUIT, TOOLS, BIRDS)] * 6
    assert topics_are_apart(build_space(from_texts(long_documents), method, QUICK | extreme))


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
def test_a_rate_that_diverges_is_lowered_and_reported(corpus, method):
    space = build_space(corpus, method, QUICK | {"alpha": 1.0})
    assert "learning rate was lowered" in space.notes[0] and np.abs(space.vectors).max() < 10


@pytest.mark.parametrize("method", ["skipgram", "cbow", "hierarchical", "fasttext"])
@pytest.mark.parametrize("text", ["a b", "a " * 3000 + "b b", "the cat sat on the mat"])
def test_tiny_vocabularies_give_sound_vectors(method, text):
    vectors = build_space(from_texts([text]), method).vectors
    assert np.abs(vectors).max() < 10 and np.abs(vectors).sum(axis=1).min() > 0


@pytest.mark.parametrize("trainer", ["lexiscope", "gensim"])
def test_the_end_of_one_enormous_line_is_trained(trainer):
    line = " ".join(sentences(TOOLS, count=1500) + sentences(BIRDS) + sentences(FRUIT))
    assert topics_are_apart(build_space(from_texts([line]), "cbow", QUICK | {"trainer": trainer}))


@pytest.mark.parametrize(
    ("texts", "chosen", "words"),
    [
        (["a a a"], {}, "Add more text"),
        (["a", "b", "c"], {}, "single word"),
        (["a a b b c"], {"min_count": 5}, "minimum count of 2"),
        (["a b"], {"alpha": float("nan")}, "Learning rate"),
        (
            [" ".join(f"w{n}" for n in range(200_000))],
            {"min_count": 1, "dim": 1000, "threads": 256},
            "memory",
        ),
    ],
)
def test_what_cannot_be_trained_is_refused_before_it_starts(texts, chosen, words):
    with pytest.raises(Refusal, match=words):
        plan(from_texts(texts), "skipgram", chosen)


@pytest.mark.parametrize("trainer", ["lexiscope", "gensim"])
def test_progress_shows_the_run_and_can_cancel_it(corpus, trainer):
    seen = []

    def progress(done, stage, **details):
        seen.append(json.loads(json.dumps(details)))
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        build_space(
            corpus, "skipgram", QUICK | {"watch": "Apple, kiwi", "trainer": trainer}, progress
        )
    assert seen[-1]["words_per_second"] > 0
    assert list(seen[-1]["neighbours"][-1]) == ["apple"]
    assert set(seen[-1]["neighbours"][-1]["apple"][:5]) == set(FRUIT[1:])


def test_watching_changes_no_vector_and_names_an_unknown_word(corpus, model):
    watched = build_space(corpus, "skipgram", QUICK | {"watch": "kiwi"})
    assert (watched.vectors == model.vectors).all() and "kiwi" in watched.notes[0]


def test_fasttext_places_unseen_words_by_their_spelling(corpus, model):
    space = build_space(corpus, "fasttext", QUICK | {"buckets": 100_000})
    for unseen, topic in (("bananas", FRUIT), ("hammering", TOOLS)):
        longer, row = including(space, unseen)
        assert space.labels[np.argmax(space.unit @ longer.vectors[row])] in topic
    for unable, word in ((space, "猫"), (model, "bananas")):
        with pytest.raises(Refusal, match="not in this space"):
            including(unable, word)


def test_continuing_adds_words_moves_those_used_anew_and_keeps_the_rest(model):
    original = model.vectors.copy()
    text = from_texts(sentences([*TOOLS, "Apple", "Saw"], BIRDS), Tokeniser(lower_case=False))
    later = continue_training(model, text, {"sample": 0.0})
    assert (model.vectors == original).all()
    assert later.dense([later.index["mango"]]) == pytest.approx(
        model.dense([model.index["mango"]]), abs=1e-6
    )
    assert (
        cosines(later, ["saw", "apple"], TOOLS).min()
        > cosines(later, ["saw", "apple"], BIRDS).max()
    )
    account = later.info["continued"]
    assert account["moved"][0][0] == "apple" and [word for word, *_ in account["added"]] == ["saw"]
    assert (np.diff(later.counts) <= 0).all()
    assert len(continue_training(later, text)) == len(later)


def test_only_a_word2vec_model_continues_and_it_keeps_its_shape(corpus, model):
    with pytest.raises(Refusal, match="keeps its dim"):
        continue_training(model, corpus, {"dim": 5})
    with pytest.raises(Refusal, match="skip-gram or CBOW"):
        continue_training(replace(model, method="imported"), corpus)


def test_the_showcase_is_small_and_solves_analogies():
    space = load_showcase()
    assert sum(path.stat().st_size for path in (ASSETS / "showcase").iterdir()) <= 10_000_000
    assert ("man", "king", "woman", "queen") in solved_examples(space)
    assert evaluate(space)[0].value >= 0.337
    assert (np.diff(space.counts) <= 0).all() and weights_of(space)[1].shape == space.vectors.shape


def test_saving_a_showcase_barely_turns_its_vectors(model, tmp_path):
    save_showcase(model, tmp_path / "small.npz")
    loaded = load_showcase(tmp_path / "small.npz")
    assert loaded.labels == model.labels and (loaded.unit * model.unit).sum(axis=1).min() > 0.99


@pytest.fixture
def text_file(tmp_path):
    (tmp_path / "text.txt").write_text("\n".join(sentences(FRUIT, TOOLS, BIRDS, count=100)))
    return str(tmp_path / "text.txt")


@pytest.mark.parametrize("method", TRAINED)
def test_the_command_writes_vectors_that_gensim_loads(text_file, tmp_path, method):
    out = str(tmp_path / "out.bin")
    flags = f"--method {method} --dim 3 --threads 1 --seed 3 --min-count 2 --no-phrases"
    assert main(["train", text_file, "--unit", "line", "--out", out, *flags.split()]) == 0
    loaded = KeyedVectors.load_word2vec_format(out, binary=True)
    assert loaded.vectors.shape == (18, 3) and loaded.most_similar("apple")[0][0] in FRUIT


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--out TEXT", "one of the files"),
        ("--out x.bin --dim 0", "Dimensions"),
        ("--out x.doc", ".bin"),
    ],
)
def test_the_command_refuses_in_one_line(text_file, capsys, flags, words):
    flags = [text_file if flag == "TEXT" else flag for flag in flags.split()]
    assert main(["train", text_file, *flags]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
