"""Raw text to token ids, TF-IDF and phrases, beside scikit-learn and gensim.

python -m benchmarks.reading CORPUS.txt           one document a line
python -m benchmarks.reading CORPUS.txt --scale   the `train` command on up to 100 million words
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import print_table, run_command, timed
from lexiscope.engine.corpus.corpus import term_matrix
from lexiscope.engine.corpus.phrases import Scoring, join_phrases
from lexiscope.engine.corpus.reading import Reading, read_corpus


def tfidf(path):
    from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer

    def ours():
        corpus = read_corpus([path], Reading(unit="line", detect_language=True))
        return corpus, TfidfTransformer().fit_transform(term_matrix(corpus))

    def theirs():
        return TfidfVectorizer().fit_transform(path.read_text("utf-8").splitlines())

    (corpus, _), seconds = timed(ours)
    peer_seconds = timed(theirs)[1]
    row = "File to token ids and TF-IDF", seconds, "`TfidfVectorizer`", peer_seconds
    return corpus, (*row, peer_seconds / seconds, "")


def phrases(corpus):
    from gensim.models.phrases import Phrases

    def theirs(documents):
        frozen = Phrases(documents, min_count=5, threshold=10).freeze()
        return [frozen[words] for words in documents]

    joined, seconds = timed(join_phrases, corpus, Scoring("mikolov", 10, 5, False))
    expected, peer_seconds = timed(theirs, [corpus.words_of(d) for d in range(len(corpus))])
    same = all(joined.words_of(d) == words for d, words in enumerate(expected))
    row = "Phrases learned and applied", seconds, "gensim `Phrases`", peer_seconds
    return *row, peer_seconds / seconds, "same output" if same else "DIFFERENT output"


def comparisons(path):
    corpus, row = tfidf(path)
    yield row
    yield phrases(corpus)


def scale(path, epochs):
    """Synthetic: the corpus is repeated, so its vocabulary does not grow as a real one would."""
    text, words = path.read_bytes(), len(read_corpus([path]).tokens)
    with tempfile.TemporaryDirectory() as folder:
        big, out = Path(folder, "corpus.txt"), Path(folder, "vectors.bin")
        for copies in sorted({-(-size // words) for size in (25_000_000, 100_000_000)}):
            with big.open("wb") as file:
                file.writelines([text] * copies)
            command = sys.executable, "-m", "engine", "train", big, "--out", out
            seconds, megabytes = run_command(*command, "--epochs", epochs)
            millions = copies * words / 1e6
            yield millions, seconds, seconds / millions, megabytes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--scale", action="store_true")
    parser.add_argument("--epochs", type=int, default=1)
    args = parser.parse_args()
    if args.scale:
        header = "Million words", "`train` (s)", "Seconds per million", "Peak memory (MB)"
        print_table(header, scale(args.corpus, args.epochs))
    else:
        header = "Work", "Lexiscope (s)", "Peer", "Peer (s)", "Times faster", "Check"
        print_table(header, comparisons(args.corpus))


if __name__ == "__main__":
    main()
