"""Every command at three sizes: python -m benchmarks.commands CORPUS.txt [--parts words themes]

A command may use the files of those before it in its part.
"""

import sys

import psutil

from benchmarks.measure import print_table, processor_seconds, run_command
from benchmarks.sizes import each_size, parser_for
from tests.browser.driver import LEXISCOPE

COUNTS = "from sklearn.feature_extraction.text import *; lines = open('text.txt')\n"
VECTORS = (
    "from gensim.models import *; v = KeyedVectors.load_word2vec_format('v.bin', binary=True)\n"
)
# Each command, and the usual few lines that do its work.
# The slow peers have benchmarks of their own.
WORD_COMMANDS = {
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
    "keywords sheet.csv --text-column text --by year --group 1990..2004 --json": None,
}
CATEGORY_COMMANDS = {
    "classify known.csv new.csv --label-column label --no-minilm "
    "--save c.lexiscope --out s.csv": COUNTS
    + "import pandas as pd; from sklearn import calibration, pipeline, svm\n"
    "a, b = (pd.read_csv(name, keep_default_na=False) for name in ('known.csv', 'new.csv'))\n"
    "runs = TfidfVectorizer(analyzer='char_wb', ngram_range=(3, 4))\n"
    "terms = pipeline.make_union(TfidfVectorizer(ngram_range=(1, 2)), runs)\n"
    "m = calibration.CalibratedClassifierCV(svm.LinearSVC(), cv=4)\n"
    "p = m.fit(terms.fit_transform(a.text), a.label).predict_proba(terms.transform(b.text))\n"
    "b.assign(predicted=m.classes_[p.argmax(1)], confidence=p.max(1)).to_csv('peer.csv')",
    "classify c.lexiscope new.csv --out s.csv": None,
    "classify definitions.csv new.csv --definitions --label-column code "
    "--no-minilm --out s.csv": None,
}
THEME_COMMANDS = {
    "themes new.csv --model blend --save t.lexiscope --out s.csv": None,
    "classify t.lexiscope new.csv --out s.csv": None,
}
WORKSPACE_COMMANDS = {"export work.zip": None, "restore work.zip": None}
PARTS = {
    "words": WORD_COMMANDS,
    "categories": CATEGORY_COMMANDS,
    "themes": THEME_COMMANDS,
    "workspace": WORKSPACE_COMMANDS,
}
FILL_WORKSPACE = (
    "import lexiscope as lx; corpus = lx.read('text.txt'); saved = lx.Workspace()\n"
    "saved.save(corpus, 'Text'); saved.save(lx.train(corpus, 'cbow', epochs=1), 'Model')"
)


def commands(folder, part, args):
    if part == "workspace":
        python(FILL_WORKSPACE, folder)
    for command, script in PARTS[part].items():
        if args.skip.search(command):
            continue
        home = "restored" if command.startswith("restore") else "home"
        before = processor_seconds(psutil.Process())
        seconds, megabytes = run_command(
            *LEXISCOPE, *command.split(), cwd=folder, LEXISCOPE_HOME=str(folder / home)
        )
        processor = processor_seconds(psutil.Process()) - before
        compared = ["", ""]
        if script and not args.no_peers:
            theirs = python(script, folder)
            compared = [theirs, theirs / seconds]
        yield f"`{' '.join(command.split()[:2])}`", seconds, processor, megabytes, *compared


def python(script, folder):
    command = (sys.executable, "-W", "ignore", "-c", script)
    seconds, _ = run_command(*command, cwd=folder, LEXISCOPE_HOME=str(folder / "home"))
    return seconds


def main():
    parser = parser_for(__doc__, PARTS)
    parser.add_argument("--no-peers", action="store_true")
    args = parser.parse_args()
    columns = ["Seconds", "CPU (s)", "Peak MB", "Peer (s)", "Times faster"]
    for size, folder in each_size(args):
        rows = (row for part in args.parts for row in commands(folder, part, args))
        print_table([f"{size:,} words", *columns], rows)


if __name__ == "__main__":
    main()
