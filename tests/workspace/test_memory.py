"""What is let go of, and when."""

import gc
import weakref
from types import SimpleNamespace

import numpy as np

from lexiscope.engine.corpus import corpus as corpus_module
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import memory
from lexiscope.engine.workspace.records import checksum_of, write_record
from lexiscope.engine.workspace.store import Workspace


def test_only_large_entries_that_no_page_is_using_are_forgotten(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0.0)
    monkeypatch.setattr(memory, "time", clock)
    monkeypatch.setattr(memory, "LARGE_BYTES", 1000)
    sizes = {"idle": 2000, "in use": 2000, "small": 10}
    made = []

    def ask(name):
        return memory.remembered((__name__, name), lambda: make(name))

    def make(name):
        made.append(name)
        return bytes(sizes[name])

    for name in sizes:
        ask(name)
    clock.monotonic = lambda: 60.0
    ask("in use")
    memory.forget_idle()
    for name in sizes:
        ask(name)
    assert made == [*sizes, "idle"]


def test_a_written_value_is_freed_at_once_and_its_checksum_is_that_of_its_files(tmp_path):
    space = Space(["a", "b"], np.arange(600_000, dtype=np.float32).reshape(2, -1))
    alive = weakref.ref(space)
    gc.disable()
    try:
        checksum = write_record(space, tmp_path)
        del space
        assert alive() is None
    finally:
        gc.enable()
    assert checksum == checksum_of(tmp_path)


def test_a_stored_corpus_knows_the_id_of_its_texts_without_reading_them(tmp_path, monkeypatch):
    corpus = corpus_module.from_texts(["a b", "c"])
    entry = Workspace(tmp_path).open().save(corpus, "Letters")
    monkeypatch.delattr(corpus_module, "fingerprint")
    assert entry.read().texts_id == corpus.texts_id
