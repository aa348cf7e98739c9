"""The source sentences in which a word, a phrase or several words occur."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.patterns import documents_at, places_of, term_ids
from lexiscope.engine.corpus.arrays import bytes_of, cut, starts, strings
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.encode import encode
from lexiscope.engine.corpus.markup import all_without_tags
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.corpus.units import BLANK_LINE, sentences

if TYPE_CHECKING:
    import pandas as pd

NEAR = 12  # tokens, within which several words count as together
MARGIN = 160  # characters shown on each side of a match, at most
STEP = 500  # bytes; a document is searched in pieces of about this size
BATCH = 2_000  # pieces
EARLY = 200_000  # tokens; a huge document is quoted from its start if that is possible
LONGEST_NAME = 60
BREAK = re.compile(rb"\s|\xe3\x80[\x81\x82]|\xef\xbc\x8c")  # a space, or one of 、。，

Span = tuple[int, int]


@dataclass(frozen=True)
class Sentence:
    """`spans` are the start and end of each match in `text`."""

    document: int
    text: str
    spans: list[Span]


def occurrences(corpus: Corpus, *terms: str) -> NDArray[np.intp]:
    """The token positions of the first term at which every other term is near, in one document."""
    patterns = ([[word] for word in term_ids(corpus, term)] for term in terms)
    places, *others = (places_of(corpus, pattern) for pattern in patterns)
    for other in others:
        places = near(corpus, places, other)
    return places


def near(corpus: Corpus, places: NDArray[np.intp], others: NDArray[np.intp]) -> NDArray[np.intp]:
    """The `places` that have one of the `others` close by, in the same document."""
    document = documents_at(corpus, places)
    low = np.maximum(places - NEAR, corpus.offsets[document])
    high = np.minimum(places + NEAR + 1, corpus.offsets[document + 1])
    return places[np.searchsorted(others, high) > np.searchsorted(others, low)]


def sentences_with(corpus: Corpus, *terms: str, limit: int = 10) -> list[Sentence]:
    """Up to `limit` passages, from all over the corpus, that hold the terms close together."""
    places = occurrences(corpus, *terms)
    early = places[places - corpus.offsets[documents_at(corpus, places)] < EARLY]
    places = early if len(early) else places[:limit]
    evenly_spread = np.linspace(0, len(places) - 1, min(limit, len(places)), dtype=int)
    places = places[np.unique(evenly_spread)]
    wanted = [[corpus.words[word] for word in term_ids(corpus, term)] for term in terms]
    found: list[Sentence] = []
    pairs = zip(documents_at(corpus, places).tolist(), places.tolist(), strict=True)
    for document, group in groupby(pairs, lambda pair: pair[0]):
        positions = [place - int(corpus.offsets[document]) for _, place in group]
        for text, position in _surroundings(corpus, document, positions):
            sentence = Sentence(document, *_passage(corpus, text, position, wanted))
            if sentence.spans and sentence not in found:
                found.append(sentence)
    return found


def sentence_table(corpus: Corpus, *terms: str, limit: int = 10) -> "pd.DataFrame":
    """`sentences_with`, as a table."""
    return as_table(corpus, sentences_with(corpus, *terms, limit=limit))


def as_table(corpus: Corpus, found: list[Sentence]) -> "pd.DataFrame":
    """Each sentence with the row and the name of its document."""
    import pandas as pd

    rows = [(each.document, document_name(corpus, each.document), each.text) for each in found]
    return pd.DataFrame(rows, columns=["document", "name", "sentence"])


def document_name(corpus: Corpus, document: int) -> str:
    """A document's title or file, or else its row in the sheet or its number."""
    name = _cell(corpus, document, "title") or _cell(corpus, document, "file")
    if name:
        return name
    if corpus.sheet is None:
        return f"document {document + 1:,}"
    return f"row {row_numbers(corpus)[document]:,}"


def document_title(corpus: Corpus, document: int) -> str:
    """A document's own title: "" if it has none, or shares it as a book's paragraphs do."""
    title = _cell(corpus, document, "title")
    neighbours = [row for row in (document - 1, document + 1) if 0 <= row < len(corpus)]
    if any(_cell(corpus, row, "title") == title for row in neighbours):
        return ""
    return title


def _cell(corpus: Corpus, document: int, column: str) -> str:
    """The start of a document's cell in a column, named in any case; "" if there is none."""
    for name in corpus.metadata.column_names:
        if name.lower() == column:
            return str(corpus.metadata[name][document].as_py() or "")[:LONGEST_NAME]
    return ""


def marked(text: str, tokeniser: Tokeniser) -> Iterator[tuple[Span, list[str]]]:
    """Each piece of a `tokeniser.visible` text, and its words: mostly one or none."""
    for start, end in tokeniser.spans(text):
        piece = text[start:end]
        yield (start, end), [] if piece.isspace() else tokeniser(piece)


def _surroundings(corpus: Corpus, document: int, positions: list[int]) -> Iterator[tuple[str, int]]:
    """For each token position, the source text round it and the token's position in that text."""
    source = strings(corpus.texts[document : document + 1])
    if corpus.tokeniser.drops_markup:
        source = all_without_tags(source)  # before it is cut, since a tag may hold spaces
    data, (start, end) = bytes_of(source)
    bounds = [int(start)]
    tokens_before = [0]
    for position in positions:
        while bounds[-1] < end and (len(bounds) < 3 or tokens_before[-2] <= position):
            more = [bounds[-1]]
            while more[-1] < end and len(more) < BATCH:
                gap = BREAK.search(data, more[-1] + STEP, end)
                more.append(gap.end() if gap else int(end))
            offsets = encode(cut(data, more), corpus.tokeniser)[2]
            bounds += more[1:]
            tokens_before += (tokens_before[-1] + offsets[1:]).tolist()
        piece = int(np.searchsorted(tokens_before, position, "right")) - 1
        first = max(piece - 1, 0)
        last = min(piece + 2, len(bounds) - 1)
        yield str(data[bounds[first] : bounds[last]], "utf-8"), position - tokens_before[first]


def _passage(
    corpus: Corpus, text: str, position: int, wanted: list[list[str]]
) -> tuple[str, list[Span]]:
    """The sentence round the match at a token position, and where the wanted terms are in it."""
    language = corpus.tokeniser.language
    paragraphs = BLANK_LINE.split(corpus.tokeniser.visible(text).strip())
    text = "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    words: list[str] = []
    spans: list[Span] = []
    for span, found in marked(text, corpus.tokeniser):
        words += found
        spans += [span] * len(found)
    matches = [
        [at for at in range(len(words)) if words[at : at + len(term)] == term] for term in wanted
    ]
    if not all(matches):
        return "", []
    nearest = [min(places, key=lambda at: abs(at - position)) for places in matches]
    low = spans[min(nearest)][0]
    high = max(spans[at + len(term) - 1][1] for at, term in zip(nearest, wanted, strict=True))
    ends = starts(list(map(len, sentences(text, language))))
    start = int(ends[ends <= low].max())
    end = int(ends[ends >= high].min())
    before = after = ""
    if low - start > MARGIN:
        start = next(first for first, _ in spans if first >= low - MARGIN)
        before = "… "
    if end - high > MARGIN:
        end = max(last for _, last in spans if last <= high + MARGIN)
        after = " …"
    shift = len(before) - start
    found_spans = {
        (spans[at][0], spans[at + len(term) - 1][1])
        for term, places in zip(wanted, matches, strict=True)
        for at in places
    }
    inside = [(a + shift, b + shift) for a, b in sorted(found_spans) if start <= a and b <= end]
    return before + text[start:end].rstrip() + after, inside
