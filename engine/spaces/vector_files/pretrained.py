"""Well-known pretrained vectors, fetched on request from gensim's model store and then cached."""

import gzip
from dataclasses import dataclass
from pathlib import Path

from lexiscope.engine.errors import Refusal
from lexiscope.engine.paths import downloads
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.read import read_vectors
from lexiscope.engine.spaces.vector_files.stream import read_stream, tidied
from lexiscope.engine.spaces.vector_files.write import write_vectors

STORE = "https://github.com/piskvorky/gensim-data/releases/download"
GLOVE = "Pennington, Socher and Manning (2014), Public Domain Dedication and License."


@dataclass(frozen=True)
class Pretrained:
    title: str
    words: int
    credit: str


PRETRAINED = {
    "glove-wiki-gigaword-100": Pretrained(
        "GloVe, Wikipedia and news, 100 dimensions", 400_000, GLOVE
    ),
    "glove-wiki-gigaword-300": Pretrained(
        "GloVe, Wikipedia and news, 300 dimensions", 400_000, GLOVE
    ),
    "glove-twitter-100": Pretrained("GloVe, Twitter, 100 dimensions", 1_193_514, GLOVE),
    "word2vec-google-news-300": Pretrained(
        "Word2vec, Google News, 300 dimensions", 3_000_000, "Mikolov and others (2013), Google."
    ),
}


def cached(key: str, first: int) -> Path | None:
    """A file fetched earlier that holds at least the first `first` words."""
    wanted = min(first, PRETRAINED[key].words)
    files = downloads().glob(f"{key}.*.bin")
    return next((path for path in files if int(path.suffixes[-2][1:]) >= wanted), None)


def fetch_pretrained(key: str, first: int, progress: Progress = quiet, store: str = STORE) -> Space:
    """A set's most frequent words. They come first in its file, so the rest is never downloaded."""
    first = min(first, PRETRAINED[key].words)
    if first < 1:
        raise Refusal(f"The number of words to fetch must be 1 or more, not {first}.")
    path = cached(key, first)
    if path is None:
        path = downloads() / f"{key}.{first}.bin"
        space = _download(f"{store}/{key}/{key}.gz", PRETRAINED[key].title, first, progress)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_vectors(space, path)
        return space
    space = read_vectors(path, first)
    return Space(space.labels, space.vectors)


def _download(url: str, title: str, first: int, progress: Progress) -> Space:
    from lexiscope.engine.downloading import download

    def watch(unpacked: int, share: float | None) -> None:
        progress(share or 0, f"Downloading ({unpacked / 1e6:,.0f} MB read)")

    progress(0, "Connecting")
    with download(url, title) as response:
        return tidied(read_stream(gzip.GzipFile(fileobj=response), url, first, watch))
