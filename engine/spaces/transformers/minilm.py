"""A document is the mean of what MiniLM makes of its pieces."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.method import DocumentMethod, Shares
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.method import Setting, Settings
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.spaces.transformers.encoder import DIM, Dense, Encoder

PROBED = 25  # of a document's commonest words, which are read alone to explain a match
FOLDER = Setting("folder", "Folder", "Where the model is, if it is not the installed one.", str)
CHECKSUM = Setting("checksum", "Checksum", "Stands for the model's files.", str)


def encoder(folder: str = "") -> Encoder:
    """The model in a folder, or else the installed one. It is loaded once."""
    return _loaded(minilm_files.located(folder))


@lru_cache(2)
def _loaded(files: minilm_files.ModelFiles) -> Encoder:
    return minilm_files.working_encoder(files)


def settings_for(folder: str = "") -> Settings:
    return {"folder": folder, "checksum": minilm_files.located(folder).checksum}


def _defaults(corpus: Corpus) -> Settings:
    return settings_for() if minilm_files.is_installed() else {"folder": "", "checksum": ""}


def _check_files(settings: Settings) -> None:
    if minilm_files.located(settings["folder"]).checksum != settings["checksum"]:
        raise Refusal(
            "MiniLM's files are not the ones that these vectors were made with. "
            "Embed the corpus again."
        )


def _encoder_of(space: Space) -> Encoder:
    _check_files(space.settings)
    return encoder(space.settings["folder"])


def _cost(corpus: Corpus, settings: Settings) -> Cost:
    tokens = len(corpus.tokens)
    return Cost(1 + 1e-4 * tokens, 2e8 + 12 * DIM * len(corpus) + 50 * tokens)


def _build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    progress(0, "Loading MiniLM")
    vectors = encoder(settings["folder"]).embed(corpus.texts.to_pylist(), progress)
    return document_space(corpus, vectors)


def _place(collection: Collection, texts: Sequence[str]) -> Dense:
    return _encoder_of(collection.space).embed(texts)


def words_one_by_one(collection: Collection, document: int, direction: Dense) -> Shares:
    """The vector is no sum of words, so each word's own cosine is given as evidence."""
    corpus = collection.corpus
    counts = Counter(corpus.words_of(document))
    function_words = corpus.tokeniser.stop_words
    words = sorted(counts, key=lambda word: (word in function_words, -counts[word]))[:PROBED]
    return words, (collection.embed(words) @ direction) ** 3


MINILM = DocumentMethod(
    name="minilm",
    title="MiniLM",
    summary="A small BERT for English reads each word in its context, and the results are "
    "averaged.",
    formula=r"h = \text{softmax}\!\left(\frac{Q K^\top}{\sqrt{d}}\right) V \text{ in 6 layers}, "
    r"\quad v_d \propto \sum_i h_i",
    settings=(FOLDER, CHECKSUM),
    defaults=_defaults,
    check=lambda corpus, settings: _check_files(settings),
    cost=_cost,
    build=_build,
    place=_place,
    explain=words_one_by_one,
    seconds_to_explain=0.01,
    caveat="Its words are judged one by one, so they are only a guide.",
    vocabulary=lambda space: _encoder_of(space).vocabulary,
    is_installed=minilm_files.is_installed,
)
