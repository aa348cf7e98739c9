"""The words that a training watches by default, on synthetic text."""

import pytest

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.phrases import join_phrases
from lexiscope.engine.spaces.predicted import watching
from lexiscope.engine.spaces.predicted.settings import common_defaults
from tests.topics import BIRDS, FRUIT, TOOLS, sentences


@pytest.mark.parametrize("sampled", [watching.SAMPLED, 1500])
def test_a_word_that_a_phrase_swallows_is_not_watched_but_one_after_the_is(monkeypatch, sampled):
    monkeypatch.setattr(watching, "SAMPLED", sampled)
    texts = sentences(FRUIT, TOOLS, BIRDS, count=60)
    corpus = from_texts([f"josé dias {text}" for text in texts] + ["the house"] * 170 + ["josé"])
    assert corpus.words[0] == "josé" and "josé_dias" in join_phrases(corpus).words
    watched = common_defaults(corpus)["watch"].split(", ")
    assert len(watched) == 4 and watched[0] == "house" and not {"josé", "dias"} & set(watched)
