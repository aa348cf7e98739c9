"""Few labels, new categories and refitting: python -m benchmarks.categories A.csv [B.csv ...]

Each file has texts in its first column and categories in its second. The sentence model for its
language is downloaded if need be, unless A.npy, with a vector for each row, is beside A.csv.
"""

import argparse
import csv
from dataclasses import replace
from pathlib import Path
from time import process_time

import numpy as np
from sklearn.linear_model import LogisticRegression

import lexiscope as lx
from benchmarks.measure import print_table, timed
from lexiscope.engine.analysis.categories.confidence import calibration_error
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.detection import detect_language
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.flows.categories.examples import categorise_from_examples
from lexiscope.engine.flows.categories.saved import categorise_from_saved
from lexiscope.engine.spaces.documents.brought import brought_space
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import unit_rows

SHOWCASE = load_showcase()
EACH = 10  # labels of a category
SEEDS = range(10, 15)  # the settings were chosen on other draws
STRENGTHS = (1, 10, 100)


class Sheet:
    def __init__(self, path):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.reader(file))[1:]
        self.name = path.stem
        self.texts = np.array([row[0] for row in rows], object)
        self.labels = np.array([row[1] for row in rows], object)
        self.tokeniser = Tokeniser(detect_language([from_texts(self.texts).texts]) or "en")
        if path.with_suffix(".npy").exists():
            self.vectors = unit_rows(np.load(path.with_suffix(".npy")))
        else:
            model = "minilm" if self.tokeniser.language == "en" else "multilingual"
            self.vectors = unit_rows(lx.embed(lx.from_texts(self.texts), model).vectors)

    def drawn(self, seed):
        """Which rows have their label."""
        random = np.random.default_rng(seed)
        given = np.zeros(len(self.texts), bool)
        for name in np.unique(self.labels):
            given[random.permutation(np.flatnonzero(self.labels == name))[:EACH]] = True
        return given

    def part(self, rows, given):
        """The corpus of some rows, and its vectors."""
        cells = np.where(given, self.labels[rows], "").tolist()
        corpus = from_texts(self.texts[rows], self.tokeniser, {"label": cells})
        return corpus, brought_space(corpus, self.vectors[rows])


def categorised(corpus, space, **options):
    return categorise_from_examples(
        corpus, None, "label", model=space, showcase=SHOWCASE, **options
    )


def few_labels(sheet):
    """The baseline is given whichever strength does best on the rows that it is scored on."""
    records = []
    for seed in SEEDS:
        given = sheet.drawn(seed)
        truth = sheet.labels[~given]
        result = categorised(*sheet.part(np.arange(len(given)), given))
        right = result.predictions.names()[~given] == truth
        error = calibration_error(result.predictions.confidence[~given], right)
        peers = [
            LogisticRegression(C=strength, max_iter=1000)
            .fit(sheet.vectors[given], sheet.labels[given])
            .score(sheet.vectors[~given], truth)
            for strength in STRENGTHS
        ]
        records.append([right.mean(), result.accuracy.share, error, *peers])
    ours, said, error, *peers = np.mean(records, axis=0)
    return sheet.name, *(f"{value:.3f}" for value in (ours, max(peers), said, error))


def new_categories(sheet):
    """A fifth of the categories are missing from the first month, which is half of the rows."""
    random = np.random.default_rng(0)
    names = np.unique(sheet.labels)
    is_new = np.isin(sheet.labels, random.permutation(names)[: len(names) // 5])
    given = sheet.drawn(0) & ~is_new
    is_first = given | (~is_new & (random.random(len(given)) < 0.5))
    saved = categorised(*sheet.part(is_first, given[is_first])).sorter("First month")
    corpus, space = sheet.part(~is_first, False)
    flagged = categorise_from_saved(corpus, saved, model=space, showcase=SHOWCASE).possibly_new
    is_new = is_new[~is_first]
    return sheet.name, f"{flagged[is_new].mean():.0%}", f"{flagged[~is_new].mean():.0%}"


def speeds(sheet):
    """Synthetic: the sheet's rows repeated. Earlier steps are remembered, as on the page."""
    done = {}

    def run(label, function, *args):
        if label not in done:
            done[label] = function(*args)
        return done[label]

    def measured(work, function):
        started = process_time()
        seconds = timed(function)[1]
        return work, seconds, process_time() - started

    rows = np.arange(20_000) % len(sheet.texts)
    given = sheet.drawn(0)[rows] & (np.arange(len(rows)) < len(sheet.texts))
    corpus, space = sheet.part(rows, given)
    corrections = {len(rows) - 1: sheet.labels[0]}
    for name, model in (("with vectors", space), ("without", None)):
        done.clear()
        result = categorised(corpus, model, run=run)
        yield measured(
            f"Refit 20,000 rows, {given.sum()} labelled, {name}",
            lambda model=model: categorised(corpus, model, run=run, corrections=corrections),
        )

    rows = np.arange(100_000) % len(rows)
    parts = ("ranked", "scores", "confidence", "given")
    repeated = {part: getattr(result.predictions, part)[rows] for part in parts}
    result = replace(
        result,
        corpus=corpus.select(rows),
        predictions=replace(result.predictions, **repeated),
        learnt=replace(result.learnt, fired=result.learnt.fired[rows]),
    )
    yield measured("A page of review, of 100,000 rows", lambda: result.find(page=99).table)
    yield measured("A search among them", lambda: result.find("the card", page=1).table)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    sheets = [Sheet(path) for path in parser.parse_args().files]
    header = ["10 labels each", "Lexiscope", "Logistic regression", "Said", "Calibration error"]
    print_table(header, map(few_labels, sheets))
    header = ["Marked possibly new", "Of unseen categories", "Of known ones"]
    print_table(header, map(new_categories, sheets))
    print_table(["Work", "Seconds", "CPU seconds"], speeds(sheets[0]))


if __name__ == "__main__":
    main()
