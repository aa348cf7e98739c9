"""A sheet that comes with embeddings, and saved work that must find its model again."""

import json

import numpy as np
import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.analysis.themes.naming import Namer
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.spaces.counted.names import document_names
from tests.flows.test_next_month import FEBRUARY, JANUARY, sheet
from tests.topics import BIRDS, FRUIT, TOOLS, sentences


def with_embeddings(dim=8):
    """Synthetic: the texts are on three topics, but the vectors only tell odd rows from even."""
    texts = sentences(FRUIT, TOOLS, BIRDS, count=20)
    noise = np.random.default_rng(0).normal(0, 0.05, (60, dim))
    vectors = np.eye(dim)[np.arange(60) % 2] + noise
    cells = [json.dumps(vector) for vector in vectors.round(3).tolist()]
    return pd.DataFrame({"text": texts, "embedding": cells})


def test_a_column_of_embeddings_gives_the_themes_now_and_next_month(tmp_path, capsys):
    frame = with_embeddings()
    frame.loc[59, "embedding"] = ""
    frame.to_csv(tmp_path / "in.csv", index=False)
    out, saved = tmp_path / "out.csv", tmp_path / "saved"
    assert main(["themes", str(tmp_path / "in.csv"), "--out", str(out), "--save", str(saved)]) == 0
    notes = capsys.readouterr().err
    assert "from column “embedding”" in notes and "1 document(s) have no vector" in notes
    found = pd.read_csv(out)["theme"].tolist()
    assert found[0] != found[1] and found == (found[:2] * 30)[:59] + ["Other"]
    assert lx.themes(sheet(frame)).table["theme"].tolist() == found
    later = lx.categorise(sheet(frame[:4]), saved=saved)
    assert later.table["theme"].tolist() == found[:4]


def test_a_saved_categoriser_takes_the_new_sheets_column(tmp_path):
    frame = with_embeddings()
    january = sheet(frame.assign(category=["even", "odd"] * 20 + [""] * 20))
    vectors = lx.embed(january, [json.loads(cell) for cell in frame["embedding"]])
    lx.categorise(january, label_column="category", model=vectors).save(tmp_path / "saved")
    later = lx.categorise(sheet(frame[50:54]), saved=tmp_path / "saved")
    assert later.table["predicted"].tolist() == ["even", "odd"] * 2


def test_coordinates_are_not_taken_for_embeddings():
    assert len(lx.themes(sheet(with_embeddings(dim=3))).names) == 3


@pytest.mark.slow
def test_a_model_that_was_named_by_its_folder_is_found_by_its_files(minilm, tmp_path):
    path = tmp_path / "saved"
    for result in (lx.categorise(sheet(JANUARY)), lx.themes(sheet(JANUARY))):
        result.save(path)
        expected = lx.categorise(sheet(FEBRUARY), saved=path).table
        content = json.loads(path.read_bytes())
        assert content["sorter"]["facts"]["model"] == "minilm"
        content["sorter"]["facts"]["model"] = "/models/mine"
        path.write_text(json.dumps(content))
        assert lx.categorise(sheet(FEBRUARY), saved=path).table.equals(expected)

    content["sorter"]["facts"]["checksum"] = "another"
    path.write_text(json.dumps(content))
    with pytest.raises(lx.Refusal, match="--model"):
        lx.categorise(sheet(FEBRUARY), saved=path)
    with pytest.raises(lx.Refusal, match="Use the same model"):
        lx.categorise(sheet(FEBRUARY), saved=path, model="minilm")


def test_documents_are_named_by_the_sheets_rows(tmp_path):
    (tmp_path / "in.csv").write_text("id,text\n1,red apple\n2,\n3,green pear\n")
    corpus = lx.read(tmp_path / "in.csv", text_column="text")
    assert document_names(corpus._corpus) == ["2: red apple", "4: green pear"]
    assert corpus.notes[-1].endswith("left out of the analysis.")


def test_a_name_keeps_the_capitals_of_an_abbreviation_but_not_of_a_sentence():
    texts = ["my PIN", "the PIN", "a pin", "Refund it", "Refund me", "a refund", "a REFUND"]
    namer = Namer(from_texts(texts, Tokeniser()))
    assert namer.names([np.arange(3), np.arange(3, 7)]) == ["PIN", "Refund"]
