"""Embeddings in tables and arrays. All of the data is synthetic."""

import gzip
import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.samples import gensim_data
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.vector_files import cells, large_csv, stream, tables
from lexiscope.engine.spaces.vector_files.loaded import VectorChoices
from lexiscope.engine.spaces.vector_files.read import (
    load_vectors,
    read_vectors,
    vectors_and_metadata,
)
from tests.corpus_files import zipped

VECTORS = np.random.default_rng(1).normal(size=(5, 4)).round(4).astype(np.float32)
LISTS = VECTORS.astype(float).round(4).tolist()
WORDS = ["owl", "café", "null", "1990", "@barn"]
TEXTS = ["An owl, at dusk", "=1+1 is two", 'She said "no"', "Two\nlines here", "Café au lait"]
TOPICS = ["birds", "sums", "talk", "talk", "food"]
NAMES = ["d0", "d1", "d2", "d3"]


def listed(spell=str):
    return pd.DataFrame({"topic": TOPICS, "body": TEXTS, "embedding": list(map(spell, LISTS))})


def wide(names=NAMES, **others):
    return pd.DataFrame({"word": WORDS} | others).join(pd.DataFrame(LISTS, columns=names))


def as_csv(frame, **options):
    return frame.to_csv(**{"index": False} | options).encode()


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def array(values):
    return saved(lambda file: np.save(file, values))


def excel(frame):
    as_typed = {"options": {"strings_to_formulas": False}}
    return saved(lambda file: frame.to_excel(file, index=False, engine_kwargs=as_typed))


DOCUMENT_FILES = {
    "lists.csv": lambda: as_csv(listed()),
    "semicolons.csv": lambda: as_csv(listed(), sep=";"),
    "lists.tsv": lambda: as_csv(listed(), sep="\t"),
    "lists.csv.gz": lambda: gzip.compress(as_csv(listed())),
    "lists.zip": lambda: zipped({"lists.csv": as_csv(listed())}),
    "numpy.csv": lambda: as_csv(listed(lambda row: np.array2string(np.array(row), 20))),
    "scalars.csv": lambda: as_csv(listed(lambda row: str(list(np.float32(row))))),
    "arrays.csv": lambda: as_csv(listed(lambda row: repr(np.float32(row)))),
    "postgres.csv": lambda: as_csv(listed(lambda row: "{" + ",".join(map(str, row)) + "}")),
    "bare.csv": lambda: as_csv(listed(lambda row: " ".join(map(str, row)))),
    "lists.xlsx": lambda: excel(listed()),
    "lists.jsonl": lambda: "\n".join(map(json.dumps, listed(list).to_dict("records"))).encode(),
    "lists.parquet": lambda: listed(list).to_parquet(),
    "strings.parquet": lambda: listed().to_parquet(),
    "array.zip": lambda: zipped({"a.npy": array(VECTORS), "a.csv": as_csv(listed().iloc[:, :2])}),
}
WORD_FILES = {
    "wide.csv": lambda: as_csv(wide()),
    "numbered.csv": lambda: as_csv(wide(range(4))),
    "numbered.tsv": lambda: as_csv(wide(range(4)), sep="\t"),
    "no-header.csv": lambda: as_csv(wide(), header=False),
    "shuffled.csv": lambda: as_csv(wide()[["d2", "d0", "d3", "d1", "word"]]),
    "letters.csv": lambda: as_csv(wide(list("wxyz"))),
    "decimal-commas.csv": lambda: as_csv(wide(), sep=";", decimal=","),
    "wide.txt": lambda: wide().to_csv(index=False, sep="\t").encode("utf-16"),
    "glove.csv": lambda: as_csv(wide(), sep=" ", header=False),
    "wide.xlsx": lambda: excel(wide()),
    "wide.parquet": lambda: wide().to_parquet(),
    "both.npz": lambda: saved(lambda file: np.savez(file, vectors=VECTORS, words=WORDS)),
}


@pytest.mark.parametrize("name", DOCUMENT_FILES)
def test_texts_with_vectors_are_documents_that_keep_their_columns(name, monkeypatch):
    monkeypatch.setattr(cells, "BLOCK_BYTES", 90)
    loaded = load_vectors(Upload(name, DOCUMENT_FILES[name]()))
    assert loaded.space.kind == "documents"
    assert np.array_equal(loaded.space.vectors, VECTORS)
    assert loaded.corpus.texts.to_pylist() == TEXTS
    assert loaded.corpus.metadata.to_pydict() == {"topic": TOPICS}
    assert loaded.space.corpus_id == loaded.corpus.id
    assert loaded.space.documents.tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("first", [None, 2])
@pytest.mark.parametrize("name", WORD_FILES)
def test_words_with_vectors_are_words(name, first):
    loaded = load_vectors(Upload(name, WORD_FILES[name]()), choices=VectorChoices(first))
    assert (loaded.space.kind, loaded.space.labels, loaded.corpus) == ("words", WORDS[:first], None)
    assert np.array_equal(loaded.space.vectors, VECTORS[:first])


def test_ids_and_scores_beside_the_vector_stay_columns_and_any_guess_can_be_overruled():
    frame = wide(id=range(5), gloss=TEXTS, score=[0.5, 1.5, 2.5, 3.5, 4.5])
    file = Upload("a.csv", as_csv(frame))
    loaded = load_vectors(file)
    assert loaded.settings == VectorChoices(None, "word", "d0:d3", "words")
    assert loaded.corpus.metadata.column_names == ["id", "gloss", "score"]

    chosen = VectorChoices(None, "gloss", "score:d1", "documents")
    loaded = load_vectors(file, choices=chosen)
    assert loaded.settings == chosen
    assert loaded.space.vectors[1].tolist() == [1.5, *VECTORS[1, :2]]
    assert loaded.corpus.texts.to_pylist() == TEXTS
    assert loaded.corpus.metadata.column_names == ["word", "id", "d2", "d3"]


LONG = pd.concat([wide(price="1.50", body=TEXTS)] * 8).assign(word=[f"w{n}" for n in range(40)])
LONG_LISTS = pd.concat([listed()] * 8)
LAST = b"w39,1.50,"


@pytest.mark.parametrize(
    ("data", "is_regular"),
    [
        (as_csv(LONG), True),
        (as_csv(LONG_LISTS), True),
        (b"\xef\xbb\xbf" + as_csv(LONG).replace(b"\n", b"\r\n"), True),
        (b"My vectors\n" + as_csv(LONG, sep=";"), True),
        (as_csv(LONG.rename(columns=lambda name: name.removeprefix("d"))), True),
        (as_csv(LONG).replace(LAST, b"\n" + LAST), False),
        (as_csv(LONG_LISTS) + b"\n\n", False),
        (as_csv(LONG) + b"w40,1,x,0.5,error,0.5,0.5\n", False),
        (as_csv(LONG) + b'w40,1,"x,0.5,0.5,0.5,0.5\nw41,1,y",0.5,0.5,0.5,0.5\n', False),
        (as_csv(LONG, sep=";", decimal=","), False),
    ],
    ids=range(10),
)
def test_a_large_csv_is_read_as_a_small_one_is(data, is_regular, monkeypatch):
    file = Upload("a.csv", data)
    small = load_vectors(file)
    monkeypatch.setattr(large_csv, "LEAST_BYTES", 0)
    assert (tables._large_csv_rows(file, VectorChoices(), []) is not None) == is_regular
    large = load_vectors(file)
    assert (large.space.labels, large.space.notes) == (small.space.labels, small.space.notes)
    assert np.array_equal(large.space.vectors, small.space.vectors)
    assert large.corpus.documents.equals(small.corpus.documents)
    assert np.array_equal(large.corpus.sheet_rows, small.corpus.sheet_rows)
    assert large.space.id == small.space.id


def test_an_embedding_is_preferred_to_a_longer_list_of_token_ids():
    frame = listed(list).assign(input_ids=[list(range(9))] * 5)
    assert load_vectors(Upload("a.parquet", frame.to_parquet())).outline.vector_columns == [
        "embedding"
    ]


def test_rows_without_a_whole_vector_are_named_and_the_others_keep_their_places():
    frame = listed()
    frame.loc[[1, 3], "embedding"] = ["", "[0.5, 0.25]"]
    file = Upload("a.csv", as_csv(frame))
    documents = load_vectors(file).space
    assert np.array_equal(documents.vectors, VECTORS * np.float32([[1], [0], [1], [0], [1]]))
    assert documents.notes[-2].endswith("were read as zeros: row 3, 5.")
    assert documents.notes[-1] == "2 document(s) have no vector, and so no place."

    words = load_vectors(file, choices=VectorChoices(kind="words")).space
    assert words.labels == TEXTS[::2] and words.documents.tolist() == [0, 2, 4]
    assert words.notes[-1].endswith("were left out: row 3, 5.")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("vectors.txt", "\n".join(WORDS) + "\n"),
        ("words.txt", "\r\n".join(["word", *WORDS])),
        ("vocab.txt", "".join(f"{word}\t{9 - row}\n" for row, word in enumerate(WORDS))),
        ("vectors.csv", "\n".join(WORDS)),
        ("metadata.csv", "\n".join(["word", *WORDS])),
    ],
)
def test_an_array_takes_its_labels_from_beside_it(tmp_path, name, content):
    np.save(tmp_path / "vectors.npy", np.asfortranarray(VECTORS.astype(float)))
    (tmp_path / name).write_bytes(content.encode())
    space = read_vectors(tmp_path / "vectors.npy")
    assert space.labels == WORDS and np.array_equal(space.vectors, VECTORS)
    assert name in space.notes[0]
    assert read_vectors(tmp_path / "vectors.npy", 2).labels == WORDS[:2]


def test_an_array_and_its_sheet_pair_up_in_either_order_and_must_match():
    vectors = Upload("a.npy", array(VECTORS))
    sheet = Upload("b.csv", as_csv(listed()))
    assert vectors_and_metadata([sheet, vectors]) == (vectors, sheet)
    assert read_vectors(vectors).labels[:2] == ["row 1", "row 2"]
    with pytest.raises(Refusal, match="5 vectors but b.csv has 4"):
        read_vectors(vectors, metadata=Upload("b.csv", as_csv(listed().head(4))))


def test_a_pickled_array_is_never_opened(tmp_path, monkeypatch):
    np.save(tmp_path / "a.npy", np.array([{"owl": 1}], object))
    monkeypatch.delattr(pickle, "load")
    for source in (tmp_path / "a.npy", Upload("a.npy", (tmp_path / "a.npy").read_bytes())):
        with pytest.raises(Refusal, match="a.npy holds pickled objects"):
            read_vectors(source)


@pytest.mark.parametrize(
    ("name", "data", "choices", "message"),
    [
        ("a.csv", as_csv(listed().iloc[:, :2]), {}, "no column of lists.*topic, body"),
        ("a.csv", as_csv(listed(lambda row: np.full(2000, 0.5))), {}, r"“\.\.\.”.*tolist"),
        ("a.csv", as_csv(listed()), {"vector_column": "body"}, "“body” does not hold lists"),
        ("a.csv", as_csv(wide()), {"vector_column": "word:d3"}, "“word” does not hold numbers"),
        ("a.csv", as_csv(wide()), {"text_column": "name"}, "no column “name”"),
        ("a.csv", as_csv(wide().assign(d3="(0.25)")), {}, r"“\(0.25\)” in column “d3”"),
        ("a.txt", b"owl 1 2\n", {"kind": "documents"}, "plain file of words"),
        ("a.parquet", b"PAR1", {}, "a.parquet is not a sound Parquet"),
        ("a.npy", array(VECTORS)[:-8], {}, "a.npy is damaged or cut short"),
        ("a.npy", array(VECTORS[0]), {}, r"shape \(4,\)"),
        ("a.npy", array(VECTORS * np.nan), {}, "finite numbers"),
    ],
    ids=range(11),
)
def test_refusals_name_the_cause(name, data, choices, message):
    with pytest.raises(Refusal, match=message):
        load_vectors(Upload(name, data), choices=VectorChoices(**choices))


FORMS = [
    ("out.csv", "wide"),
    ("out.csv", "list"),
    ("out.parquet", "wide"),
    ("out.parquet", "list"),
    ("out.npy", None),
    ("out.npy.zip", None),
    ("out.tsv", None),
]


@pytest.mark.parametrize(("name", "layout"), FORMS)
@pytest.mark.parametrize("frame", [listed(), wide(topic=TOPICS)], ids=["documents", "words"])
def test_every_export_reads_back_whole(tmp_path, frame, name, layout):
    (tmp_path / "in.csv").write_bytes(as_csv(frame))
    original = load_vectors(tmp_path / "in.csv")
    lx.load(tmp_path / "in.csv").save(tmp_path / name, layout)
    again = load_vectors(tmp_path / name)
    labels = original.space.labels
    if original.space.kind == "documents" and name.endswith(".parquet"):  # it has no header row
        labels = [f"{row}: {label.partition(': ')[2]}" for row, label in enumerate(labels, 1)]
    assert (again.space.kind, again.space.labels) == (original.space.kind, labels)
    assert np.array_equal(again.space.vectors, VECTORS)
    assert again.corpus.documents.equals(original.corpus.documents)


def test_other_tools_read_the_exports_and_a_spreadsheet_runs_no_cell(tmp_path):
    (tmp_path / "in.csv").write_bytes(as_csv(listed()))
    for name in ("out.csv", "out.parquet", "out.npy"):
        assert main(["convert", str(tmp_path / "in.csv"), "--out", str(tmp_path / name)]) == 0
    sheet = pd.read_csv(tmp_path / "out.csv")
    assert sheet["text"][1] == "'=1+1 is two" and list(sheet["topic"]) == TOPICS
    assert np.array_equal(sheet[NAMES].to_numpy(np.float32), VECTORS)
    frame = pd.read_parquet(tmp_path / "out.parquet")
    assert list(frame["text"]) == TEXTS and np.array_equal(np.stack(frame["embedding"]), VECTORS)
    assert np.array_equal(np.load(tmp_path / "out.npy"), VECTORS)


def test_convert_says_what_it_guessed_and_what_a_format_leaves_out(tmp_path, capsys):
    (tmp_path / "in.csv").write_bytes(as_csv(listed()))
    assert main(["convert", str(tmp_path / "in.csv"), "--out", str(tmp_path / "out.bin")]) == 0
    said = capsys.readouterr().err
    assert "documents are from “body”" in said and "only labels and vectors" in said


def test_python_loads_saves_and_hands_over_to_gensim(tmp_path):
    (tmp_path / "in.csv").write_bytes(as_csv(wide(count=[9, 7, 7, 2, 1])))
    space = lx.load(str(tmp_path / "in.csv"), 4)
    keyed = space.to_gensim()
    assert keyed.index_to_key == WORDS[:4] and keyed.get_vecattr("café", "count") == 7
    assert keyed.most_similar("owl")[0][0] == space.neighbors("owl", 1)["word"][0]
    space.save(tmp_path / "out.bin")
    assert np.array_equal(lx.load(tmp_path / "out.bin")["owl"], VECTORS[0])
    with pytest.raises(lx.Refusal, match="kind must be one of"):
        lx.load(tmp_path / "in.csv", kind="rows")
    with pytest.raises(lx.Refusal, match="missing.bin could not be read"):
        lx.load(tmp_path / "missing.bin")


@pytest.mark.parametrize("name", ["lee_fasttext.bin", "lee_fasttext_new.bin"])
def test_a_fasttext_model_gives_the_vectors_that_gensim_does(name, monkeypatch):
    from gensim.models.fasttext import load_facebook_vectors

    monkeypatch.setattr(stream, "BLOCK_BYTES", 3001)
    peer = load_facebook_vectors(str(gensim_data(name)))
    space = lx.load(gensim_data(name), 500)
    assert space.labels == peer.index_to_key[:500]
    words = [word for word in space.labels if word != "</s>"]
    assert np.allclose([space[word] for word in words], peer[words], atol=1e-5)
    assert np.allclose(space["landladies"], peer["landladies"], atol=1e-3)


def test_a_supervised_fasttext_model_gives_the_vectors_that_fasttext_wrote():
    written = read_vectors(gensim_data("pang_lee_polarity_fasttext.vec"))
    space = read_vectors(gensim_data("pang_lee_polarity_fasttext.bin"))
    assert space.labels == written.labels
    assert np.allclose(space.vectors, written.vectors, atol=1e-4)
