"""Every use of one word in a corpus, with the sentence that it stands in."""

from dataclasses import dataclass

from lexiscope.engine.analysis.groups.concordance import occurrences, sentences_with, term_ids
from lexiscope.engine.analysis.similarity.lookup import why_missing
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.errors import Refusal

# English words with senses far apart, the clearest first.
AMBIGUOUS = "interest fine bank right light state order charge plant power play service line set"
ENOUGH_USES = 12


@dataclass(frozen=True)
class Use:
    """`word` is as it was written, between the rest of its sentence."""

    document: int
    before: str
    word: str
    after: str

    @property
    def sentence(self) -> str:
        return self.before + self.word + self.after

    def excerpt(self, words: int) -> tuple[str, str]:
        """The text before the word and after it, each cut to so many words."""
        before = self.before.split(" ")
        after = self.after.split(" ")
        start = "… " if len(before) > words + 1 else ""
        end = " …" if len(after) > words + 1 else ""
        return start + " ".join(before[-words - 1 :]), " ".join(after[: words + 1]) + end


def count_uses(corpus: Corpus, word: str) -> int:
    """A word that the corpus lacks is refused, with the reason."""
    count = len(occurrences(corpus, word)) if term_ids(corpus, word) else 0
    if count == 0:
        raise Refusal(why_missing(word, corpus.words, corpus.tokeniser))
    return count


def uses_of(corpus: Corpus, word: str, limit: int) -> list[Use]:
    """Up to `limit`, from all over the corpus. A sentence repeated in a document counts once."""
    uses = [
        Use(each.document, each.text[:start], each.text[start:end], each.text[end:])
        for each in sentences_with(corpus, word, limit=limit)
        for start, end in each.spans
    ]
    if len(uses) <= limit:
        return uses
    return [uses[number * len(uses) // limit] for number in range(limit)]


def opening_word(corpus: Corpus) -> str:
    """A word of several senses that the corpus has often enough, or else a telling one."""
    if corpus.tokeniser.language == "en":
        for word in AMBIGUOUS.split():
            ids = term_ids(corpus, word)
            if ids and corpus.counts[ids[0]] >= ENOUGH_USES:
                return word
    return telling_words(corpus.words, corpus.tokeniser.language, 1)[0]
