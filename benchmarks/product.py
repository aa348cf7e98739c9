"""Every page and command at three sizes: python -m benchmarks.product CORPUS.txt

The corpus has one document a line; each size is its first lines. The labels that `classify` learns
are synthetic. A page's first view includes the jobs that it starts, and the driver's 0.4 s of
waiting for calm. Memory is the peak of a command, or of the server with its workers.
"""

import argparse
import csv
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.browsing import seconds_until
from benchmarks.measure import Peak, print_table, run_command, timed
from lexiscope.engine.jobs.warm_up import compile_everything
from tests.browser.driver import LEXISCOPE, Server, Tab, chromium

SIZES = (50_000, 2_000_000, 20_000_000)
WORDS = ("water", "house", "war")
COUNTS = "from sklearn.feature_extraction.text import *; lines = open('text.txt')\n"
VECTORS = (
    "from gensim.models import *; v = KeyedVectors.load_word2vec_format('v.bin', binary=True)\n"
)
# Each command, and the usual few lines that do its work.
# The slow peers have benchmarks of their own.
COMMANDS = {
    "corpus text.txt --json": COUNTS + "CountVectorizer().fit_transform(lines)",
    "neighbors text.txt water --space document": COUNTS
    + "from sklearn.metrics.pairwise import cosine_similarity as c\n"
    "v = CountVectorizer(); m = v.fit_transform(lines).T; c(m[v.vocabulary_['water']], m)",
    "train text.txt --out v.bin": None,
    "convert v.bin --out v.txt": VECTORS + "v.save_word2vec_format('w.txt')",
    "evaluate v.bin": VECTORS + "from gensim.test.utils import datapath as d\n"
    "v.evaluate_word_analogies(d('questions-words.txt'), 30000)\n"
    "[v.evaluate_word_pairs(d(name)) for name in ('wordsim353.tsv', 'simlex999.txt')]",
    "map v.bin --top 10000 --out map.csv": None,
    "classify known.csv new.csv --label-column label --no-minilm --out sorted.csv": COUNTS
    + "import pandas as pd; from sklearn import calibration, pipeline, svm\n"
    "a, b = (pd.read_csv(name, keep_default_na=False) for name in ('known.csv', 'new.csv'))\n"
    "runs = TfidfVectorizer(analyzer='char_wb', ngram_range=(3, 4))\n"
    "terms = pipeline.make_union(TfidfVectorizer(ngram_range=(1, 2)), runs)\n"
    "m = calibration.CalibratedClassifierCV(svm.LinearSVC(), cv=4)\n"
    "p = m.fit(terms.fit_transform(a.text), a.label).predict_proba(terms.transform(b.text))\n"
    "b.assign(predicted=m.classes_[p.argmax(1)], confidence=p.max(1)).to_csv('peer.csv')",
}
# Each page's address, the box that its main click is typed into, and the text that then changes.
CLICKS = {
    "": ("Add and subtract words", ".lx-map-list"),
    "corpus?tab=Sentences": ("Word or phrase", ".lx-sentences"),
    "compare": ("Word", ".lx-ranked"),
    "train": ("Try a word", ".lx-reading"),
    "inside?inside=What+it+predicts": ("Word", ".main-svg"),
    "map": ("Find a word", ".lx-map-list"),
    "analogies": ("as this", ".lx-answer"),
    "evaluate": None,
    "documents?tab=Search": ("Search", ".lx-ranked"),
    "documents?tab=Themes": None,
    "groups?tab=Concordance": None,
    "lessons?lesson=05-relatedness&step=5": ("Word", ".main-svg"),
}


def write_inputs(source, size, folder):
    lines, words = [], 0
    with source.open(encoding="utf-8") as file:
        while words < size and (line := file.readline()):
            lines.append(line)
            words += len(line.split())
    if words < size:
        raise SystemExit(f"{source} has {words:,} words, not {size:,}. Give other --sizes.")
    (folder / "text.txt").write_text("".join(lines), "utf-8")
    known = [(line.strip(), f"kind {ord(line[0]) % 10}") for line in lines[:1000]]
    tables = {
        "known": [("text", "label"), *known],
        "new": [["text"], *([x.strip()] for x in lines)],
    }
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


def commands(folder, peers):
    for command, script in COMMANDS.items():
        peer = peers and script
        seconds, megabytes = run_command(*LEXISCOPE, *command.split(), cwd=folder)
        theirs = peer and run_command(sys.executable, "-W", "ignore", "-c", peer, cwd=folder)[0]
        yield (
            f"`{command.split()[0]}`",
            seconds,
            megabytes,
            theirs or "",
            peer and theirs / seconds or "",
        )


def pages(folder):
    with chromium() as browser:
        started = time.perf_counter()
        with Server(folder / "home") as server:
            tab = Tab(browser, server.url)
            tab.page.goto(server.url)
            tab.page.locator(".lx-map .main-svg").first.wait_for()
            yield "Launch to Home's map", time.perf_counter() - started, "", ""
            tab.open("corpus?tab=Add+your+text")
            with Peak(server.process) as peak:
                seconds = timed(
                    lambda: (tab.upload(folder / "text.txt"), tab.press("Save corpus"))
                )[1]
            yield "Upload and save", seconds, "", peak.megabytes
            tab.open("train")
            with Peak(server.process) as peak:
                seconds = timed(tab.press, "Train")[1]
            yield "Train", seconds, "", peak.megabytes
            for path, click in CLICKS.items():
                with Peak(server.process) as peak:
                    first = timed(tab.open, path)[1]
                    times = [typing(tab, word, *click) for word in WORDS if click]
                yield f"/{path}", first, median(times) if times else "", peak.megabytes


def typing(tab, word, label, selector):
    box = tab.page.get_by_role("textbox", name=label, exact=True)
    box.fill(word)
    seconds = seconds_until(tab.page, lambda: box.press("Enter"), selector)
    tab.settle()
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--only", choices=("commands", "pages"))
    args = parser.parse_args()
    compile_everything()
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as name:
            write_inputs(args.corpus, size, Path(name))
            if args.only != "pages":
                header = [f"{size:,} words", "Seconds", "Peak MB", "Peer (s)", "Times faster"]
                print_table(header, commands(Path(name), not args.no_peers))
            if args.only != "commands":
                header = [f"{size:,} words", "First view (s)", "Click (s)", "Peak MB"]
                print_table(header, pages(Path(name)))


if __name__ == "__main__":
    main()
