"""From what a user typed to a row of a space, or to the reason there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.methods import listing_of
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.spellings import are_tagged, row_spelt, untagged_lower

SUGGEST_FROM = 200_000  # the most frequent words
LONGEST_SHOWN = 60
SYMBOLS = frozenset("+#$%&@")
HASHTAG_SIGNS = ("#", "@")
COMMONEST = 100


def find(space: Space, typed: str) -> int | None:
    """The row of a word or phrase: as typed, as the tokeniser reads it, or in another case."""
    typed = typed.strip(" \t\r\n")
    for exact in (typed, "_".join(typed.split())):
        if exact in space.index:
            return space.index[exact]
    for spelling in _spellings(space, typed):
        row = row_spelt(space, spelling)
        if row is not None:
            return row
    return None


def row_of(space: Space, typed: str, corpus: Corpus | None = None) -> int:
    """Like `find`, but an unknown word is refused with the reason and spelling suggestions."""
    row = find(space, typed)
    if row is None:
        raise Refusal(why_missing(typed, space.labels, space.tokeniser, corpus, space))
    return row


def knows_most(space: Space, words: Sequence[str]) -> bool:
    """Whether a space has most of the commonest of these words, which come most frequent first.

    It has not if they are of another language, or if only one side is stemmed.
    """
    commonest = words[:COMMONEST]
    return 2 * sum(word in space.index for word in commonest) > len(commonest)


def suggestions(labels: Sequence[str], typed: str, top: int = 3) -> list[str]:
    """The labels that are spelt most like `typed`; of equals, the more frequent comes first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    typed = "_".join(typed.lower().split())[:LONGEST_SHOWN]
    edits = 1 + len(typed) // 4
    close = process.extract(
        typed,
        labels[:SUGGEST_FROM],
        scorer=OSA.distance,
        processor=untagged_lower if are_tagged(labels) else str.lower,
        limit=top,
        score_cutoff=edits,
    )
    return [label for label, *_ in close]


def why_missing(
    typed: str,
    labels: Sequence[str],
    tokeniser: Tokeniser,
    corpus: Corpus | None = None,
    space: Space | None = None,
) -> str:
    """One or two sentences: why a word is not among the labels, and what to try."""
    examples = telling_words(list(labels[:4000]), tokeniser.language, 3)
    if not typed.strip():
        return f"Type a word, such as {', '.join(examples)}."
    shown = f"“{typed.strip()[:LONGEST_SHOWN]}”"
    if space is not None and space.kind == "documents":
        return (
            f"This is a space of documents, and none is called {shown}. "
            "Search it for that text, or choose a space of words."
        )
    words = tokeniser(typed)
    if not words and replace(tokeniser, extra_stop_words=())(typed):
        return f"{shown} is one of your own stop words. Read the corpus without it in that list."
    if not words and replace(tokeniser, drop_stop_words=False, extra_stop_words=())(typed):
        return f"{shown} is a stop word, and those were left out. Read the corpus with them kept."
    if not words and replace(tokeniser, numbers="keep")(typed):
        return f"{shown} is a number, and those were left out. Read the corpus with them kept."
    if space is not None and corpus is not None and len(words) == 1 and words[0] in corpus.index:
        return f"{shown} {_why_cut(space, words[0], int(corpus.counts[corpus.index[words[0]]]))}"
    place = "corpus" if space is None else "space"
    known = [word for word in words if space is not None and row_spelt(space, word) is not None]
    close = suggestions(labels, typed)
    if len(words) > 1 and known and not any("_" in label for label in close):
        return f"{shown} is not a phrase in this space. Try one word: {', '.join(known[:3])}."
    close = close or [label[:LONGEST_SHOWN] for label in examples]
    return f"{shown} is not in this {place}. Try {', '.join(close)}."


def _why_cut(space: Space, word: str, count: int) -> str:
    """Why a word of the corpus has no row."""
    times = "once" if count == 1 else f"{count:,} times"
    least = space.settings.get("min_count", 1)
    if count < least:
        return (
            f"is too rare: it occurs {times} and this space needs {least}. "
            f"Use a minimum count of {count}."
        )
    phrases = [label for label in space.labels if "_" in label and word in label.split("_")]
    if phrases:
        return f"mostly occurs inside a phrase. Try {', '.join(phrases[:3])}."
    return f"occurs {times}, but this space leaves it out. Try another word or another method."


def _spellings(space: Space, typed: str) -> Iterator[str]:
    tokeniser = space.tokeniser
    yield "_".join(tokeniser.normalise(typed).split())
    if listing_of(space.method).foreign_labels and not SYMBOLS.isdisjoint(typed):
        return  # another tool's vocabulary, in which C# is not the letter c
    keeping_all = replace(tokeniser, drop_stop_words=False, extra_stop_words=(), numbers="keep")
    words = tokeniser(typed)
    # "the king" is not "king" just because stop words are dropped; but "l'eau" is "eau".
    meant = [word for word in keeping_all(typed) if not word.endswith("'")]
    unelided = [word for word in words if not word.endswith("'")]
    if words and len(unelided) == len(meant):
        yield "_".join(words)
        yield "_".join(unelided)
        yield "_".join(unelided).replace("-", "_")  # `apollo-11` may be the phrase `apollo_11`
        if words[0].startswith(HASHTAG_SIGNS) and not _has_hashtags(space):
            yield "_".join(words)[1:]


def _has_hashtags(space: Space) -> bool:
    """Where there are any, `#owl` and `owl` are different words."""
    return any(label.startswith(HASHTAG_SIGNS) for label in space.labels)
