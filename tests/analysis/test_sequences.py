import random
from dataclasses import replace

import numpy as np
import pytest

import lexiscope as lx
from lexiscope.engine.analysis.sequences import lstm, negation, training
from lexiscope.engine.analysis.sequences.generation import tempered
from lexiscope.engine.analysis.sequences.ngrams import count_ngrams
from lexiscope.engine.analysis.sequences.sentences import END, RARE, sentences_of
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.fingerprint import fields_of
from lexiscope.engine.flows.pretrained.guesses import NextTokens
from lexiscope.engine.flows.sequences.models import language_models
from lexiscope.engine.progress import Cancelled

SENTENCES = [np.array(words) for words in ([2, 3, 4], [2, 3, 3, 5, 2], [4])]


def far_apart(count):
    """Synthetic: the first word decides the last, with three others between."""
    draw = random.Random(1)
    pairs = draw.choices([("cats", "purr"), ("dogs", "bark")], k=count)
    return [f"{a} {' '.join(draw.choices('klmnop', k=3))} {b}" for a, b in pairs]


@pytest.fixture(scope="module")
def models():
    return lx.language_models(lx.from_texts(far_apart(600)))


def exact_weights():
    weights = training.first_weights(np.ones(7), 3, np.random.default_rng(0))
    return lstm.Weights(**{k: 3 * v.astype(float) for k, v in fields_of(weights).items()})


@pytest.mark.parametrize("choices", [range(7), [0, 2, 3, 4, 5]], ids=["full", "sampled"])
def test_every_gradient_equals_the_numerical_one(choices):
    weights = exact_weights()
    batch = (*training.padded(SENTENCES), np.array(choices), np.linspace(0, 1, len(choices)))
    _, gradients = lstm.loss_and_gradients(weights, *batch)
    for name, array in fields_of(weights).items():
        numerical = np.zeros_like(array)
        for place in np.ndindex(array.shape):
            nudge = np.zeros_like(array)
            nudge[place] = 1e-5
            up, _ = lstm.loss_and_gradients(replace(weights, **{name: array + nudge}), *batch)
            down, _ = lstm.loss_and_gradients(replace(weights, **{name: array - nudge}), *batch)
            numerical[place] = (up - down) / 2e-5
        assert np.abs(numerical).max() > 1e-3
        np.testing.assert_allclose(getattr(gradients, name), numerical, atol=1e-8, err_msg=name)


def test_one_step_by_hand():
    bias = np.array([np.log(3), 0, -np.log(3), np.arctanh(0.4)])
    weights = lstm.Weights(None, None, np.zeros((1, 4)), np.zeros((1, 4)), bias)
    state = lstm.step(weights, np.ones((1, 1)), np.full((1, 1), 0.8), np.ones((1, 1)))
    assert np.ravel(state) == pytest.approx([0.75, 0.5, 0.25, 0.4, 0.8, 0.25 * np.tanh(0.8)])


def test_kneser_ney_by_hand():
    """Pairs: END 2 and 3 END twice; 2 3, 2 4 and 4 3 once. So the discount is 3 / (3 + 2 x 2)."""
    model = count_ngrams([np.array([2, 3]), np.array([2, 4, 3])], order=2, size=5)
    alone = (2 - 0.6) / 5 + 0.6 * 4 / 5 / 5  # 3 follows two words, and three others follow one
    assert model.next_chances([2])[3] == pytest.approx((1 - 3 / 7) / 2 + 3 / 7 * alone)
    assert model.next_chances([RARE])[3] == pytest.approx(alone)
    assert (model.times_seen([4, 2]), model.times_seen([RARE])) == (2, 0)


@pytest.mark.parametrize("order", [1, 2, 3, None])
def test_perplexity_is_that_of_the_guesses_word_by_word(order):
    if order:
        model = count_ngrams(SENTENCES[:2], order, 7)
        guess, perplexity = model.next_chances, model.perplexity(SENTENCES)
    else:
        weights = exact_weights()
        perplexity = training.perplexity(weights, SENTENCES)

        def guess(words):
            hidden = lstm.read(weights, np.array([END, *words])[:, None]).hidden
            return lstm.next_chances(weights, hidden[-1, 0])

    logs = []
    for sentence in SENTENCES:
        for place, word in enumerate([*sentence, END]):
            chances = guess(sentence[:place])
            assert chances.sum() == pytest.approx(1) and chances.min() > 0
            logs.append(np.log(chances[word]))
    assert perplexity == pytest.approx(np.exp(-np.mean(logs)))


def test_no_held_out_sentence_is_learnt_even_as_a_copy():
    text = sentences_of(from_texts(far_apart(2000)))
    learnt = {tuple(sentence) for sentence in text.training + text.checks}
    assert text.held_out and not learnt & {tuple(sentence) for sentence in text.held_out}
    assert len(text.training + text.checks + text.held_out) == 2000


@pytest.mark.parametrize("gap", ["\n", ". ", " "], ids=["rows", "one document", "no stops"])
def test_only_so_much_of_any_corpus_is_read(gap):
    texts = gap.join(line.capitalize() for line in far_apart(8000)).split("\n")
    text = sentences_of(from_texts(texts), most_words=3000)
    assert 2400 <= sum(map(len, text.training + text.checks + text.held_out)) <= 3060


def test_the_lstm_remembers_what_the_trigram_cannot_see(models):
    lists = lx.next_word(models, "Dogs k l m").lists
    assert lists["LSTM"][0][0] == "bark" and lists["LSTM"][0][1] > 0.9
    assert lists["Trigram"] == lx.next_word(models, "cats k l m").lists["Trigram"]
    assert models.perplexities["LSTM"] < models.perplexities["Trigram"]
    assert models.summary.startswith("The LSTM beats")


def test_a_loss_is_reported_as_a_loss(models):
    scores = {"Word counts alone": 90, "Bigram": 50, "Trigram": 60, "LSTM": 55}
    assert replace(models, perplexities=scores).summary.startswith("The LSTM loses to the bigram")


def test_writing_follows_the_seed_and_the_temperature(models):
    def texts(**options):
        return lx.continue_text(models, "cats", **options).texts["LSTM"]

    assert texts(seed=1) == texts(seed=1) != texts(seed=2)
    assert len({*texts(temperature=0, seed=1), *texts(temperature=0, seed=2)}) == 1
    assert texts(temperature=0)[0].endswith("purr.")
    assert tempered(np.array([0.1, 0.6, 0.3]), 0.5) == pytest.approx([0.1, 0, 0.9])


def test_the_gates_shown_add_up(models):
    table = lx.gates(models, "cats k zebra m", cell=5).table
    assert table.word.tolist() == ["(start)", "cats", "k", "zebra", "m"]
    kept = table["forget gate"] * table.memory.shift(fill_value=0)
    np.testing.assert_allclose(
        kept + table["input gate"] * table.candidate, table.memory, atol=1e-6
    )


def test_what_is_not_read_as_typed_is_said(models):
    remark = lx.next_word(models, "Dogs bark. Cats \ud800 zebra").remark
    assert "last sentence" in remark and "zebra" in remark


def test_word2vec_guesses_the_same_in_any_order():
    space = lx.train(lx.from_texts(far_apart(100)), "cbow", dim=4, epochs=1, threads=1)
    assert lx.next_word(space, "cats k").lists == lx.next_word(space, "k cats").lists
    with pytest.raises(lx.Refusal, match="knows none"):
        lx.next_word(space, "zebra")


def test_a_tiny_chinese_corpus_is_learnt_but_not_tested():
    models = lx.language_models(lx.from_texts(["我们喜欢音乐。他们喜欢电影。"], language="zh"))
    assert models.figure is None and "none can be spared" in models.summary
    texts = lx.continue_text(models, "他们", temperature=0).texts
    assert texts["LSTM"][0] == texts["Trigram"][0] == "喜欢电影."


def test_training_can_be_cancelled():
    def progress(done, stage):
        if done > 0.1:
            raise Cancelled

    with pytest.raises(Cancelled):
        language_models(from_texts(far_apart(50)), progress=progress)


def test_the_lstm_gets_the_negation_that_a_bag_of_words_cannot():
    reviews = negation.reviews(negation.REVIEWS, seed=1)
    assert len({tuple(words) for words, _ in reviews}) == negation.REVIEWS
    result = lx.negation("Honestly, the pizza was not very good")
    assert result.accuracy["LSTM"] > 0.97 and result.accuracy["Bag of words"] < 0.65
    assert result.verdict("LSTM") == "blame" and result.unknown == ["honestly", "pizza"]
    assert lx.negation("not bad at all").verdict("LSTM") == "praise"
    assert lx.negation("das war nicht gut").verdict("LSTM") == "unsure"
    assert "Synthetic" in result.remark


def test_unknown_words_are_not_said_to_have_been_met(models):
    summary = lx.next_word(models, "cats zebra").summary
    assert "“cats (a rare word)”" in summary and "zebra" not in summary


def test_a_pretrained_models_answers_join_the_table(models):
    borrowed = NextTokens("Other", ["k", "l"], [0.5, 0.25], {}, " k l", left_to_chance=False)
    guesses = lx.next_word(models, "cats").beside(borrowed).table
    assert guesses.values[-2:].tolist() == [["Other", "k", 0.5], ["Other", "l", 0.25]]
    written = lx.continue_text(models, "cats").beside(borrowed).table
    assert len(written) == 7 and written.values[-1].tolist() == ["Other", "k l"]
