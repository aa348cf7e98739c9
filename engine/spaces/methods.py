"""The table of methods. A line here puts a method on every page and on the command line."""

import time
from dataclasses import dataclass, replace
from pkgutil import resolve_name

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.limits import check_memory
from lexiscope.engine.spaces.method import Method, Settings
from lexiscope.engine.spaces.space import Space


@dataclass(frozen=True)
class Listing:
    """`source` is imported on first use. Counted spaces are quick, so pages build them unasked.

    With `foreign_labels`, another tool cut the text into words. A space that is not `from_usage`
    says nothing of how words are used, so it is not offered where word vectors are wanted.
    """

    title: str
    family: str
    source: str = ""
    foreign_labels: bool = False
    from_usage: bool = True

    @property
    def method(self) -> Method:
        method: Method = resolve_name(f"lexiscope.engine.spaces.{self.source}")
        return method


METHODS = {
    "skipgram": Listing("Word2vec skip-gram", "Predicted", "predicted.word2vec:SKIPGRAM"),
    "cbow": Listing("Word2vec CBOW", "Predicted", "predicted.word2vec:CBOW"),
    "hierarchical": Listing(
        "Hierarchical softmax", "Predicted", "predicted.hierarchical:HIERARCHICAL"
    ),
    "fasttext": Listing("fastText", "Predicted", "predicted.fasttext:FASTTEXT"),
    "svd": Listing("PPMI + SVD", "Factorised", "factorised.svd:SVD"),
    "coals": Listing("COALS", "Factorised", "factorised.coals:COALS"),
    "lsa": Listing("LSA", "Factorised", "factorised.lsa:LSA"),
    "lda": Listing("LDA topics", "Factorised", "factorised.lda:LDA"),
    "glove": Listing("GloVe", "Factorised", "factorised.glove:GLOVE"),
    "document": Listing("Document space", "Counted", "counted.bag_of_words:DOCUMENT"),
    "context": Listing("Context space", "Counted", "counted.context_counts:CONTEXT"),
    "trigram": Listing("Trigram space", "Counted", "counted.trigrams:TRIGRAM"),
    "tfidf": Listing("TF-IDF", "Counted", "counted.bag_of_words:TFIDF"),
    "ppmi": Listing("PPMI", "Counted", "counted.context_counts:PPMI"),
    "onehot": Listing("One-hot", "Counted", "counted.one_hot:ONE_HOT"),
    "doc-tfidf": Listing("Documents by TF-IDF", "Documents", "documents.terms:TFIDF"),
    "doc-lsa": Listing("Documents by LSA", "Documents", "documents.terms:LSA"),
    "doc-mean": Listing("Documents by mean vector", "Documents", "documents.averages:MEAN"),
    "doc-sif": Listing("Documents by SIF", "Documents", "documents.averages:SIF"),
    "doc-minilm": Listing("Documents by MiniLM", "Documents", "transformers.minilm:MINILM"),
    "doc-encoder": Listing(
        "Documents by a pretrained encoder", "Documents", "transformers.any_encoder:ENCODER"
    ),
}
# Spaces that are read from a file, and that no method builds.
READ = {
    "imported": Listing("Imported", "Read", foreign_labels=True),
    "thesaurus": Listing("Thesaurus", "Read", from_usage=False),
}


def titles(*families: str) -> dict[str, str]:
    return {name: listing.title for name, listing in METHODS.items() if listing.family in families}


TRAINED = titles("Predicted", "Factorised")
COUNTED = titles("Counted")
DOCUMENTS = titles("Documents")
WORD_METHODS = TRAINED | COUNTED


def listing_of(method: str) -> Listing:
    """What is known of any space's `method`, whether or not it can be built here."""
    return METHODS.get(method) or READ.get(method) or Listing(method.capitalize(), "Read")


def title_of(method: str) -> str:
    return listing_of(method).title


def method_of(space: Space) -> Method | None:
    """None for a space that was read from a file."""
    if space.method not in METHODS:
        return None
    return METHODS[space.method].method


def checked_settings(name: str, chosen: Settings | None) -> Settings:
    """The chosen settings, refused unless the method has them and they are in range."""
    known = {setting.name: setting for setting in METHODS[name].method.settings}
    checked = {}
    for key, value in (chosen or {}).items():
        if key not in known:
            offered = ", ".join(known) or "none"
            raise Refusal(f"{METHODS[name].title} has no setting {key}. Its settings: {offered}.")
        checked[key] = known[key].checked(value)
    return checked


def resolved_settings(corpus: Corpus, name: str, chosen: Settings | None = None) -> Settings:
    """Every setting of a method: the chosen ones over this corpus's defaults. Refuses quickly."""
    method = METHODS[name].method
    settings = method.defaults(corpus) | checked_settings(name, chosen)
    method.check(corpus, settings)
    return settings


def plan(corpus: Corpus, name: str, chosen: Settings | None = None) -> Settings:
    """Like `resolved_settings`, but those that need more memory than is free are refused too."""
    settings = resolved_settings(corpus, name, chosen)
    cost = METHODS[name].method.cost
    check_memory(lambda tried: cost(corpus, tried).bytes, settings)
    return settings


def building_cost(corpus: Corpus, name: str, chosen: Settings | None = None) -> Cost:
    return METHODS[name].method.cost(corpus, resolved_settings(corpus, name, chosen))


@costs(building_cost)
def build_space(
    corpus: Corpus, name: str, chosen: Settings | None = None, progress: Progress = quiet
) -> Space:
    """A corpus plus a method gives a space."""
    settings = plan(corpus, name, chosen)
    method = METHODS[name].method
    started = time.perf_counter()
    source = corpus
    if settings.get("phrases"):
        from lexiscope.engine.corpus.phrases import join_phrases

        progress(0, "Finding phrases")
        source = join_phrases(corpus)
    space = method.build(source, settings, progress)
    return replace(
        space,
        method=name,
        settings=settings,
        seconds=time.perf_counter() - started,
        corpus_id=corpus.id,
        tokeniser=corpus.tokeniser,
    )
