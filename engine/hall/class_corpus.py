"""What the lecturer accepted from the hall, as a corpus."""

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.errors import Refusal
from lexiscope.engine.hall.calls import Call, accepted
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.store import Workspace

# A word that was sent alone has no neighbours to count, so only its spelling can place it.
FIRST_SPACE = {"sentence": "ppmi", "word": "trigram"}


def save_corpus(call: Call, workspace: Workspace) -> Entry:
    """A document for each accepted reply, and nothing on who sent it."""
    texts = accepted()
    if not texts:
        raise Refusal("Accept some answers at the desk first.")
    corpus = from_texts(texts)
    if len(corpus.words) < 2:
        raise Refusal("A corpus needs two different words. Accept more answers.")
    return workspace.save(corpus, f"The hall's {call.kind}s")
