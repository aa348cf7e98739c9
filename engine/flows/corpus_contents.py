"""What a corpus holds: its word frequencies, its documents, a word's uses, and a text's tokens."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from lexiscope.engine.analysis.groups.concordance import marked, occurrences
from lexiscope.engine.analysis.groups.patterns import term_ids
from lexiscope.engine.analysis.similarity.lookup import why_missing
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

SHOWN_CHARACTERS = 140
SHOWN_COLUMNS = 4
SHOWN_CELL = 40
READING_CHOICE = re.compile(r"(?<=, )(?=choose another encoding|set the (header row|separator) to)")


@dataclass(frozen=True, repr=False)
class Frequencies(Result):
    """`figure` is Zipf's curve, and `bars` the commonest words."""

    corpus: Corpus
    with_stop_words: bool = True

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({"word": self.corpus.words, "count": self.corpus.counts})

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.frequency import zipf_curve

        return zipf_curve(self.corpus)

    @property
    def bars(self) -> "go.Figure":
        from lexiscope.engine.figures.frequency import commonest

        return commonest(self.corpus, with_stop_words=self.with_stop_words)

    @property
    def summary(self) -> str:
        counts = self.corpus.counts
        top = min(100, len(counts) // 3 + 1)
        share = counts[:top].sum() / len(self.corpus.tokens)
        return (
            f"Each point is a word. The top {top} make up {share:.0%} of the text; "
            f"{(counts == 1).sum():,} occur only once."
        )


@dataclass(frozen=True, repr=False)
class Usage(Result):
    """How often a word or phrase occurs, and in how many documents. A phrase has no rank."""

    term: str
    count: int
    rank: int | None
    documents: int
    all_documents: int

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        row = {"word": self.term, "count": self.count, "rank": self.rank}
        return pd.DataFrame([row | {"documents": self.documents}])

    @property
    def summary(self) -> str:
        rank = f", rank {self.rank:,}" if self.rank else ""
        spread = f"in {self.documents:,} of {self.all_documents:,} documents"
        return f"Count {self.count:,}{rank}, {spread}."


def frequencies(corpus: Corpus, with_stop_words: bool = True) -> Frequencies:
    if not corpus.words:
        raise Refusal("This corpus has no words. Choose another.")
    return Frequencies(corpus, with_stop_words)


@costs(lambda corpus, term: Cost(5e-9 * len(corpus.tokens), 3 * len(corpus.tokens)))
def usage(corpus: Corpus, term: str) -> Usage:
    ids = term_ids(corpus, term)
    if not ids:
        raise Refusal(why_missing(term, corpus.words, corpus.tokeniser, corpus))
    places = occurrences(corpus, term)
    documents = len(np.unique(np.searchsorted(corpus.offsets, places, "right")))
    rank = ids[0] + 1 if len(ids) == 1 else None
    return Usage(term, len(places), rank, documents, len(corpus))


def size_in_words(corpus: Corpus) -> str:
    counts = {
        "document": len(corpus),
        "word": len(corpus.tokens),
        "different word": len(corpus.words),
    }
    return " · ".join(f"1 {noun}" if n == 1 else f"{n:,} {noun}s" for noun, n in counts.items())


def preview(corpus: Corpus, start: int, count: int) -> "pd.DataFrame":
    """Some documents in short: each one's row or number, opening, length and first columns."""
    import pandas as pd

    names = corpus.metadata.column_names[:SHOWN_COLUMNS]
    numbers = row_numbers(corpus)
    rows = []
    for document in range(start, min(start + count, len(corpus))):
        length = corpus.offsets[document + 1] - corpus.offsets[document]
        cells = [corpus.metadata[name][document].as_py()[:SHOWN_CELL] for name in names]
        rows.append([numbers[document], opening(corpus, document), length, *cells])
    first = "Number" if corpus.sheet_rows is None else "Row"
    return pd.DataFrame(rows, columns=unique_names([first, "Text", "Words", *names]))


def opening(corpus: Corpus, document: int, characters: int = SHOWN_CHARACTERS) -> str:
    """The start of a document, on one line, without the work of decoding all of it."""
    source = memoryview(corpus.texts[document].as_buffer())
    text = bytes(source[: 4 * characters + 4]).decode(errors="ignore")
    if len(text) > characters:
        text = text[:characters].rsplit(" ", 1)[0] + " …"
    return " ".join(text.split())


def token_table(corpus: Corpus, text: str, tokeniser: Tokeniser) -> "pd.DataFrame":
    """Each piece of a text, the word that it becomes, and that word's number in the corpus.

    A dropped piece has no word. There are no numbers unless the tokeniser is the corpus's own.
    """
    import pandas as pd

    text = tokeniser.visible(text)
    rows = []
    for (start, end), words in marked(text, tokeniser):
        piece = text[start:end].strip()
        numbers = []
        if tokeniser == corpus.tokeniser:
            numbers = [str(corpus.index.get(word, "new")) for word in words]
        if piece:
            rows.append([piece, " ".join(words), " ".join(numbers)])
    return pd.DataFrame(rows, columns=["piece", "word", "number"])


@costs(lambda corpus: Cost(1e-6 * len(corpus.words), 100 * len(corpus.words)))
def word_counts(corpus: Corpus) -> "pd.DataFrame":
    return Frequencies(corpus).table


@costs(lambda corpus: Cost(5e-9 * corpus.documents.nbytes, 3 * corpus.documents.nbytes))
def all_documents(corpus: Corpus) -> "pd.DataFrame":
    return corpus.documents.to_pandas()


def notes_once_saved(corpus: Corpus) -> list[str]:
    """The notes on its reading. How a file is read can be changed only while it is being added."""
    return [READING_CHOICE.sub("add the file again and ", note) for note in corpus.notes]
