"""The vectors that a corpus's documents can be compared by."""

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.documents.method import document_methods
from lexiscope.pages.documents_page.models import brought_vectors


def vector_titles(corpus: Corpus) -> dict[str, str]:
    """Each installed method by its key, and then the user's own vectors by their id."""
    titles = {key: each.title for key, each in document_methods().items() if each.is_installed()}
    return titles | {key: entry.name for key, entry in brought_vectors(corpus).items()}
