import subprocess
import sys
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from lexiscope.engine.corpus import samples
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.fingerprint import Identified, fingerprint
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.importing import import_workspace
from tests.workspace.contents import CORPUS, MODEL, OWNERS, VISITOR, exported

CELLS = st.one_of(
    [
        st.lists(st.none() | cells, min_size=1)
        for cells in (st.text(), st.integers(0, 9), st.booleans())
    ]
)


@given(CELLS, st.integers(0, 9))
def test_a_column_is_hashed_by_its_cells_alone(cells, cut):
    whole = pa.array(cells)
    sliced = pa.array([*cells, *cells], whole.type)[len(cells) :]
    chunked = pa.chunked_array([whole[:cut], whole[cut:]])
    assert fingerprint(whole) == fingerprint(sliced) == fingerprint(chunked)
    assert fingerprint(whole) != fingerprint(whole[1:])


def test_texts_are_told_apart_by_their_bounds_and_not_by_their_encoding():
    columns = [["ab", "c"], ["a", "bc"], ["abc", ""], ["abc", None], [None, "abc"]]
    assert len({fingerprint(pa.array(cells)) for cells in columns}) == len(columns)
    plain = pa.array(["a", "b", "a"])
    assert fingerprint(plain) == fingerprint(plain.dictionary_encode())
    assert fingerprint(plain) == fingerprint(plain.cast(pa.large_string()))


def test_ids_are_the_same_in_another_process_and_in_later_releases():
    """Never change these ids: decisions that users have stored are tied to them."""
    script = "from tests.workspace.contents import *; print(CORPUS.texts_id, CORPUS.id, MODEL.id)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert printed == [CORPUS.texts_id, CORPUS.id, MODEL.id]
    assert printed == [
        "593b93a2a9358ed2c99ca953",
        "847d05d295cae2cdb844833a",
        "7a0d6c9e1e1264036afd9024",
    ]


def test_a_new_field_with_a_default_changes_no_id():
    @dataclass(frozen=True)
    class Before(Identified):
        size: int

    @dataclass(frozen=True)
    class After(Before):
        colour: str = ""
        extras: dict = field(default_factory=dict)

    assert Before(1).id == After(1).id != After(1, "red").id


def test_neither_timing_nor_saving_changes_an_id():
    first, second = build_space(CORPUS, "doc-tfidf"), build_space(CORPUS, "doc-tfidf")
    assert first.seconds != second.seconds
    assert (first.id, fingerprint(first)) == (second.id, fingerprint(second))
    for value in (CORPUS, first):
        stored = OWNERS.workspace.save(value, "Item").read()
        assert stored.id == stored.natural_id() == value.id


def test_every_input_is_in_the_id_and_remarks_are_not():
    spaces = [
        MODEL,
        replace(MODEL, settings={"seed": 1}),
        replace(MODEL, method="lsa"),
        replace(MODEL, corpus_id="other"),
        replace(MODEL, parents={"words": "other"}),
        replace(MODEL, method="imported"),
        replace(MODEL, method="imported", vectors=MODEL.vectors * 2),
    ]
    assert len({space.id for space in spaces}) == len(spaces)
    assert replace(MODEL, settings={"seed": 1.0}, info={"speed": 3}).id == spaces[1].id
    cased = from_texts(CORPUS.texts, Tokeniser(lower_case=False), CORPUS.metadata)
    assert cased.texts_id == CORPUS.texts_id != from_texts(CORPUS.texts).texts_id
    assert cased.id != CORPUS.id == replace(CORPUS, notes=["x"], reading={"files": ["a"]}).id


def test_a_copy_with_other_content_never_shares_a_cache_key():
    other = replace(MODEL, vectors=MODEL.vectors * 2)
    assert other.id == MODEL.id and fingerprint(other) != fingerprint(MODEL)
    assert fingerprint(replace(CORPUS, reading={"files": ["private"]})) != fingerprint(CORPUS)

    public = OWNERS.published.save(MODEL, "True").read()
    forger = people.Person("f" * 32)
    forger.workspace.save(other, "Forged")
    import_workspace(VISITOR, exported(forger)[0])
    assert fingerprint(VISITOR.workspace.entries("models")[0].read()) != fingerprint(public)


def test_the_same_inputs_with_other_numbers_are_both_kept():
    other = replace(MODEL, vectors=MODEL.vectors * 2)
    first, second = OWNERS.workspace.save(MODEL, "One"), OWNERS.workspace.save(other, "Two")
    assert (first.read().vectors.max(), second.read().vectors.max()) == (1, 2)
    assert OWNERS.workspace.save(other, "Three").name == "Two"


def test_a_space_inside_a_cached_result_keeps_its_stored_id():
    OWNERS.workspace.save(MODEL, "One")
    stored = OWNERS.workspace.save(replace(MODEL, vectors=MODEL.vectors * 2), "Two").read()
    assert OWNERS.workspace.put_in_cache("ab", [stored]).read()[0].id == stored.id != MODEL.id


def test_two_lambdas_have_two_keys():
    def adding(amount):
        return lambda x: x + amount

    functions = [lambda x: x + 1, lambda x: x - 1, lambda x: x + 2, adding(1), adding(2)]
    assert len(set(map(fingerprint, functions))) == len(functions)
    assert fingerprint(adding(1)) == fingerprint(adding(1))
    in_scripts = [eval("lambda: [top for _ in 'ab']", {"top": top}) for top in (1, 2)]
    assert fingerprint(in_scripts[0]) != fingerprint(in_scripts[1])
    assert fingerprint(Tokeniser("de").normalise) != fingerprint(Tokeniser("tr").normalise)


def test_a_sample_follows_its_reader(monkeypatch):
    before = people.sample("seattle")
    assert (people.sample_key(before.id), people.sample_key(CORPUS.id)) == ("seattle", None)
    changed = replace(samples.SAMPLES["seattle"], read=lambda: {"text": ["other text"]})
    monkeypatch.setitem(samples.SAMPLES, "seattle", changed)
    assert people.sample("seattle").texts.to_pylist() == ["other text"]
    assert people.sample_key(before.id) is None
    assert OWNERS.corpus_entry(before.id).read().words == before.words


def test_the_showcase_has_one_id_and_a_short_repr():
    assert people.showcase().id == load_showcase().id
    assert repr(Space(["a"] * 5000, np.zeros((5000, 3)))) == (
        "<Space of 5,000 words in 3 dimensions, imported>"
    )
