"""What every word method promises: checked settings, a cost, and vectors that repeat."""

import io

import numpy as np
import pytest

import lexiscope as lx
from lexiscope.engine.api import progress
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.costs import cost_of
from lexiscope.engine.spaces.methods import COUNTED, TRAINED, WORD_METHODS, build_space, plan
from lexiscope.engine.spaces.space import as_dense
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

TEXTS = sentences(FRUIT, TOOLS, BIRDS, count=40)


@pytest.mark.parametrize("method", WORD_METHODS)
def test_a_spaces_settings_give_its_vectors_again(method):
    corpus = lx.from_texts(TEXTS)
    quick = {"epochs": 2} if "epochs" in plan(from_texts(TEXTS), method) else {}
    first = lx.train(corpus, method, **quick)
    again = lx.train(corpus, first.method, **first.settings)
    assert again.settings == first.settings and again.labels == first.labels
    assert np.array_equal(as_dense(again.vectors), as_dense(first.vectors))


@pytest.mark.parametrize(
    ("chosen", "cause"),
    [
        ({"dim": "50"}, "Dimensions must be a whole number, not '50'"),
        ({"dim": 2.5}, "whole number"),
        ({"dim": True}, "whole number"),
        ({"dim": 1001}, "from 1 to 1000, not 1001"),
        ({"alpha": float("nan")}, "Learning rate must be from"),
        ({"alpha": None}, "must be a number"),
        ({"phrases": "no"}, "True or False"),
        ({"watch": 7}, "must be text"),
        ({"trainer": "mine"}, "one of lexiscope, gensim"),
        ({"size": 10}, "no setting size"),
    ],
)
def test_a_setting_of_the_wrong_type_or_size_is_refused(chosen, cause):
    with pytest.raises(lx.Refusal, match=cause):
        plan(from_texts(TEXTS), "skipgram", chosen)


def test_equal_settings_are_planned_alike_whatever_their_type():
    chosen = {"dim": np.int64(8), "sample": 0, "phrases": np.False_}
    planned = plan(from_texts(TEXTS), "skipgram", chosen)
    assert [type(planned[name]) for name in chosen] == [int, float, bool]


def test_cost_follows_the_settings():
    corpus = load_sample("wikipedia")
    for method in COUNTED:
        usual = cost_of(build_space, corpus, method)
        assert usual.seconds < 0.3 and usual.bytes < 100e6
    wide = cost_of(build_space, corpus, "context", {"window": 100})
    assert wide.seconds > 3 and wide.bytes > 1e9
    for method in TRAINED:
        usual = cost_of(build_space, corpus, method)
        large = cost_of(build_space, corpus, method, {"dim": 1000})
        assert 0.3 < usual.seconds < large.seconds and usual.bytes < large.bytes


@pytest.mark.parametrize("terminal", [True, False])
def test_training_shows_progress_in_a_terminal_and_not_in_a_pipe(monkeypatch, terminal):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.delitem(progress.sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(progress, "PATIENCE", 0)
    lx.train(lx.from_texts(TEXTS), "cbow", epochs=1)
    assert ("0% |" in screen.getvalue()) == terminal
