"""Train the showcase vectors: python -m scripts.build_showcase NLTK_DATA CUSS

NLTK_DATA is the folder that `python -m nltk.downloader -d NLTK_DATA gutenberg framenet_v17` fills.
The dictionaries come from Debian's dict-gcide and wordnet-base packages. CUSS is the word list
that `build_showcase_vocabulary` describes.
"""

import argparse
import gzip
import html
import re
from collections.abc import Iterator
from pathlib import Path

from lexiscope.engine.analysis.evaluation.scoring import evaluate
from lexiscope.engine.analysis.projection.shipped_map import save_map
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.samples import SAMPLES
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.showcase import SHOWCASE, load_showcase, save_showcase
from lexiscope.engine.spaces.thesaurus.wordnet import FILES, senses
from scripts.build_showcase_vocabulary import remove_words, unwanted_words

SETTINGS = {
    "dim": 100,
    "window": 5,
    "negative": 10,
    "min_count": 6,
    "sample": 1e-4,
    "alpha": 0.025,
    "epochs": 20,
    "threads": 2,
    "seed": 1,
    "phrases": False,
    "centre": True,
    "watch": "king, river, music, france",
}


def gcide(path: Path) -> Iterator[str]:
    """Webster's definitions, without pronunciations, etymologies, labels and authors' names."""
    text = gzip.decompress(path.read_bytes()).decode("latin-1")
    headword = ""
    for paragraph in re.split(r"\n\s*\n", text[text.index("\nA \\A\\") :]):
        entry = re.match(r"(\S[^\\\n]*) \\", paragraph)
        if entry:
            headword = entry[1]
        paragraph = re.sub(r"\\[^\\]*\\(?: *\([^)]*\))?[^\[\n]*|--[A-Z][^\n]*", " ", paragraph)
        for _ in range(3):
            paragraph = re.sub(r"\[[^\[\]]*\]", "", paragraph)
        paragraph = re.sub(r"^\s+(?:\d+\.|Syn:)", headword, paragraph)
        yield re.sub(
            r"\(\w+\.[^)]{0,12}\)|\(\w\)|\b\d\. |\b(?:Note|Usage):|\S*[*`]\S*", " ", paragraph
        )


def wordnet(folder: Path) -> Iterator[str]:
    """Each sense's words, then its gloss and examples."""
    for name in FILES:
        for _, concept, gloss in senses((folder / name).read_text("utf-8")):
            yield f"{' '.join(concept.terms).replace('_', ' ')} {gloss}"


def framenet(folder: Path) -> list[str]:
    """Each example sentence once, with its split-off endings (`does n't`) put back."""
    pages = (page.read_text("utf-8") for page in sorted(folder.glob("*/*.xml")))
    found = dict.fromkeys(text for page in pages for text in re.findall("<text>(.*)</text>", page))
    if not found:
        raise SystemExit(f"{folder} holds no FrameNet sentences.")
    return [re.sub(r" (n't|'[a-z]{1,2})\b", r"\1", html.unescape(text)) for text in found]


def gather(args: argparse.Namespace) -> Corpus:
    prose = [
        book.read_text("latin-1") for book in sorted(args.nltk.glob("corpora/gutenberg/*.txt"))
    ]
    for sample in ("sotu", "wikipedia"):
        prose += SAMPLES[sample].read()["text"]
    paragraphs = [part for text in prose for part in re.split(r"\n\s*\n", text)]
    without_verse_numbers = [re.sub(r"\d+:\d+", "", paragraph) for paragraph in paragraphs]
    examples = framenet(args.nltk / "corpora" / "framenet_v17")
    return from_texts(
        [*gcide(args.gcide), *wordnet(args.wordnet), *examples, *without_verse_numbers]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("nltk", type=Path, metavar="NLTK_DATA")
    parser.add_argument("cuss", type=Path, metavar="CUSS")
    parser.add_argument("--gcide", type=Path, default=Path("/usr/share/dictd/gcide.dict.dz"))
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    args = parser.parse_args()
    unwanted = unwanted_words(args.cuss)
    corpus = gather(args)
    save_showcase(build_space(corpus, "skipgram", SETTINGS))
    remove_words(unwanted)
    space = load_showcase()
    save_map(space)
    print(f"{len(corpus.tokens):,} words read; {len(space):,} vectors in {SHOWCASE}")
    for score in evaluate(space):
        print(f"{score.name}: {score.value:.3f} on {score.attempted} of {score.total}")


if __name__ == "__main__":
    main()
