"""The sheet that categories come from, and the address's keys for its columns."""

from typing import cast

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.workspace import people
from lexiscope.pages.shared.pickers import corpus_choices


def corpus_names() -> dict[str, str]:
    return {key: option.name for key, option in corpus_choices().items()}


def load_corpus(key: str) -> Corpus:
    return cast(Corpus, corpus_choices()[key].load())


def column_key(role: str, source: Corpus) -> str:
    """Each sheet has keys of its own. A sample's stay the same when its id changes."""
    first_ids = {key: id for id, key in people.SAMPLES_OF_FORMAT_1.items()}
    lasting_id = first_ids.get(people.sample_key(source.id) or "", source.id)
    return f"{role}-{lasting_id[:6]}"
