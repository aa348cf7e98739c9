import random
from collections import Counter
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models

import lexiscope as lx
from lexiscope.engine.analysis.subwords.byte_pairs import joined, learn_merges, stages
from lexiscope.engine.spaces.transformers.pieces import PieceCutter


def test_merges_worked_by_hand():
    corpus = lx.from_texts(["low " * 5 + "lower " * 2 + "newest " * 6 + "widest " * 3])
    result = lx.subwords(corpus, "lowest ж", merges=4)
    assert result.table[["piece", "count"]].values.tolist() == [
        ["es", 9],
        ["est", 9],
        ["lo", 7],
        ["low", 7],
    ]
    assert result.pieces == ["low", "est", "ж"]
    assert (result.unknown_words, result.unknown_letters) == (["lowest", "ж"], ["ж"])
    assert lx.subwords(corpus, "low", merges=0).pieces == ["l", "o", "w"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(st.text("abc", min_size=1, max_size=8), st.integers(1, 5), min_size=1))
def test_it_equals_counting_every_pair_afresh(counts):
    spellings = {word: list(word) for word in counts}
    for merge in [*learn_merges(list(counts), list(counts.values()), 1000), None]:
        totals = Counter()
        for word, pieces in spellings.items():
            for pair in pairwise(pieces):
                totals[pair] += counts[word]
        if merge is None:
            assert max(totals.values(), default=0) < 2
            return
        best = min(totals, key=lambda pair: (-totals[pair], pair))
        assert (merge.left, merge.right, merge.count) == (*best, totals[best])
        spellings = {word: joined(pieces, *best) for word, pieces in spellings.items()}


def test_new_words_split_as_the_tokenizers_library_splits_them():
    draw = random.Random(1)
    words = ["".join(draw.choices("abcdé", k=draw.randint(2, 9))) for _ in range(400)]
    merges = learn_merges(words[:300], [1] * 300, 60)
    pieces = dict.fromkeys([*"abcdé", *(merge.left + merge.right for merge in merges)])
    model = models.BPE(
        {piece: row for row, piece in enumerate(pieces)},
        [(merge.left, merge.right) for merge in merges],
    )
    library = PieceCutter(Tokenizer(model).to_str())
    found = stages(words[300:], merges)
    assert found[max(found)] == [library.names(ids) for ids in library.ids(words[300:])]
