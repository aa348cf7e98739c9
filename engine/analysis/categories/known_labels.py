"""All that is known before learning: the examples' labels, the sheet's own, and corrections."""

from collections.abc import Sequence

from lexiscope.engine.analysis.categories.labels import CorrectedRows, own_label_column
from lexiscope.engine.corpus.corpus import Corpus


def known_labels(
    corpora: Sequence[Corpus], column: str, example_corrections: CorrectedRows
) -> tuple[list[str], list[str]]:
    """A label or a blank for each document of the corpora in turn, and notes on their origin.

    The examples are in the last corpus, and the first is the one to categorise.
    """
    source = corpora[-1]
    labels: list[str] = source.metadata[column].to_pylist()
    for document, label in example_corrections:
        labels[document] = label
    if len(corpora) == 1:
        return labels, []

    corpus = corpora[0]
    notes = []
    own = [""] * len(corpus)
    own_column = own_label_column(corpus.metadata, column, labels)
    if own_column is not None:
        own = corpus.metadata[own_column].to_pylist()
        if count := sum(1 for label in own if label.strip()):
            notes.append(f"This sheet's {count:,} label(s) in “{own_column}” are kept and learnt.")
    if not example_corrections:
        return own + labels, notes

    note = f"{len(example_corrections):,} earlier correction(s) are among the examples."
    corrected = [(source.texts[row].as_py(), label) for row, label in sorted(example_corrections)]
    repeats = 0
    for document, label in repeats_of(corpus, corrected).items():
        if not own[document].strip():
            own[document] = label
            repeats += 1
    if repeats:
        note += f" {repeats:,} row(s) repeat a corrected text, and take its category."
    return own + labels, [*notes, note]


def repeats_of(corpus: Corpus, corrected: Sequence[tuple[str, str]]) -> dict[int, str]:
    """The documents that repeat a corrected text, whatever the case, each with its correction."""
    if not corrected:
        return {}
    labels = {_plain(text): label for text, label in corrected}
    texts = map(_plain, corpus.texts.to_pylist())
    return {document: labels[text] for document, text in enumerate(texts) if text in labels}


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
