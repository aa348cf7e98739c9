import random
import shutil

import pandas as pd
import pytest
import streamlit as st

import lexiscope as lx
from lexiscope.engine.workspace.people import OWNER
from lexiscope.pages.server.gate import PERSON_HEADER
from lexiscope.pages.server.services import queue
from tests.topics import BIRDS, FRUIT, TOOLS


@pytest.fixture(autouse=True)
def as_the_owner(monkeypatch):
    """Stand in for the server's gate, and for the links that only its navigation can draw."""
    monkeypatch.setattr(type(st.context), "headers", {PERSON_HEADER: OWNER})
    monkeypatch.setattr(st, "page_link", lambda *page, **options: None)


def synthetic_sheet(rows, seed):
    """Texts on three topics, with a year, and a label on two rows in three."""
    draw, topics = random.Random(seed), {"fruit": FRUIT, "tools": TOOLS, "birds": BIRDS}
    labels = draw.choices(list(topics), k=rows)
    return pd.DataFrame(
        {
            "text": [" ".join(draw.choices(topics[label], k=8)) for label in labels],
            "label": [label if row % 3 else "" for row, label in enumerate(labels)],
            "year": [str(draw.choice([1990, 2000, 2010, 2020])) for _ in labels],
        }
    )


@pytest.fixture(scope="session")
def stocked(tmp_path_factory):
    """A workspace with every kind of space, and the address of each with its corpus."""
    folder = tmp_path_factory.mktemp("pages")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXISCOPE_HOME", str(folder / "home"))
        sheet = lx.from_texts(synthetic_sheet(150, 1), text_column="text")
        later = lx.from_texts(synthetic_sheet(60, 2), text_column="text")
        tiny = lx.from_texts(["<b>one</b> two", "two 'three'", ""])
        dense = lx.train(sheet, "skipgram", dim=8, epochs=3, threads=1)
        dense.save(folder / "vectors.bin")
        models = {
            "dense": dense,
            "continued": dense.continue_training(later),
            "imported": lx.load(folder / "vectors.bin"),
            "brought": lx.embed(sheet, lx.embed(sheet, "lsa").vectors),
            "tiny": lx.train(tiny, "cbow", dim=2, threads=1),
        }
        workspace = lx.Workspace()
        for name, item in {"Sheet": sheet, "Later": later, "It's tiny": tiny, **models}.items():
            workspace.save(item, name)
    addresses = {name: {"corpus": sheet.id, "space": model.id} for name, model in models.items()}
    addresses["continued"]["corpus"] = later.id
    addresses["tiny"]["corpus"] = tiny.id
    addresses["sparse"] = {"corpus": sheet.id, "space": "context"}
    addresses["documents"] = {"corpus": sheet.id, "space": "doc-tfidf"}
    addresses["showcase"] = {"corpus": "costs", "space": "showcase"}
    return folder / "home", addresses


@pytest.fixture
def addresses(stocked, monkeypatch):
    home, addresses = stocked
    monkeypatch.setenv("LEXISCOPE_HOME", str(home))
    shutil.rmtree(home / "decisions", ignore_errors=True)
    return addresses


def end_workers():
    queue().close()
    queue().pool.close()
    queue.cache_clear()


@pytest.fixture
def minilm(minilm):
    """Workers keep the workspace that they started with, so this one gets workers of its own."""
    end_workers()
    yield
    end_workers()
