import gzip
import io
import pickle
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.samples import gensim_data
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Cancelled
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files import stream
from lexiscope.engine.spaces.vector_files.labels import PICTURES
from lexiscope.engine.spaces.vector_files.pretrained import fetch_pretrained
from lexiscope.engine.spaces.vector_files.read import read_vectors, vectors_and_metadata
from lexiscope.engine.spaces.vector_files.write import write_format, write_vectors
from tests.corpus_files import zipped

WORDS = ["1990", "café", "dog"]
VECTORS = np.array([[0.5, -1, 2], [1e-3, 4, 5], [6, 7, 8]], np.float32)
GLOVE = "1990 0.5 -1 2\ncafé 1e-3 4 5\ndog 6 7 8\n".encode()
TSV = b"0.5\t-1\t2\n1e-3\t4\t5\n6\t7\t8\n"


def binary(end):
    rows = zip(WORDS, VECTORS, strict=True)
    return b"3 3\n" + b"".join(word.encode() + b" " + row.tobytes() + end for word, row in rows)


FILES = {
    "glove.txt": GLOVE,
    "no-last-break.txt": GLOVE.strip(),
    "word2vec.txt": b"3 3\n" + GLOVE,
    "text-named.bin": b"3 3\n" + GLOVE,
    "fasttext.vec": b"3 3\n" + GLOVE.replace(b"\n", b" \n"),
    "windows.txt": b"\xef\xbb\xbf3 3\r\n" + GLOVE.replace(b"\n", b"\r\n") + b"\r\n",
    "mac.txt": GLOVE.replace(b"\n", b"\r"),
    "utf16.txt": GLOVE.decode().encode("utf-16"),
    "padded.txt": GLOVE.replace(b" ", b"  "),
    "tabs.tsv": GLOVE.replace(b" ", b"\t"),
    "c.bin": binary(b"\n"),
    "gensim.w2v": binary(b""),
    "c.bin.gz": gzip.compress(binary(b"\n")),
    "glove.zip": zipped({"glove.txt": GLOVE, "__MACOSX/._glove.txt": "x" * 999}),
    "projector.zip": zipped({"vectors.tsv": TSV, "metadata.tsv": "\n".join(WORDS)}),
    "columns.zip": zipped({"t.tsv": TSV, "meta.tsv": "n\tWord\n1\t1990\n2\tcafé\n3\tdog\n"}),
}


@pytest.mark.parametrize("first", [None, 2, 99])
@pytest.mark.parametrize("name", FILES)
def test_every_format_loads_with_its_first_row(name, first):
    space = read_vectors(Upload(name, FILES[name]), first)
    assert space.labels == WORDS[:first]
    assert np.array_equal(space.vectors, VECTORS[:first])


@pytest.mark.parametrize("name", ["test_glove.txt", "lee_fasttext.vec", "euclidean_vectors.bin"])
def test_real_files_load_as_in_gensim(name, monkeypatch):
    from gensim.models import KeyedVectors

    monkeypatch.setattr(stream, "BLOCK_BYTES", 3001)
    peer = KeyedVectors.load_word2vec_format(
        gensim_data(name), binary=name.endswith("bin"), no_header="glove" in name
    )
    space = read_vectors(gensim_data(name))
    assert space.labels == peer.index_to_key
    assert np.array_equal(space.vectors, peer.vectors)


def test_odd_words_load_and_what_was_dropped_is_told():
    words = [b"\xc2\xa0", b"nan", b'"', b"caf\xc3", b". . .", b"nan", b"a\xc2\x85b"]
    lines = [b"%b %d 1" % (word, n) for n, word in enumerate(words)] + [b"bad nan 1"]
    space = read_vectors(Upload("a.txt", b"\n".join(lines)))
    assert space.labels == ["\u00a0", "nan", '"', "caf�", ". . .", "a\x85b"]
    assert space.vectors[:, 0].tolist() == [0, 1, 2, 3, 4, 6]
    assert [note.rpartition(": ")[2] for note in space.notes] == ["“bad”.", "“nan”.", "“caf�”."]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"1000000000 300\ncat 1 2\n", "promises 1,000,000,000 rows"),
        (b"1000000 300\ncat 1 2\n", "promises 1,000,000 rows"),
        (gzip.compress(b"40000000 300\ncat 1 2\n"), "limit"),
        (b"4 3\n" + GLOVE, "ends after 3 of the 4"),
        (binary(b"\n")[:-5], "ends after 2 of the 3"),
        (gzip.compress(GLOVE)[:-12], "damaged"),
        (GLOVE + b"cow 1 2\n", "row 4"),
        (GLOVE + b"cow 1 x 2\n", "row 4"),
        (GLOVE + b"cow 1.5 1 1 2\n", "row 4"),
        (b"3 2\n" + GLOVE, "row 1"),
        (b"It was the best of times.\n", "not a vector file"),
        (b"Call me on 555\nor write to me\n", "row 2"),
        (b"", "empty"),
        (gensim_data("toy-model.bin").read_bytes()[:300], "fastText"),
        (pickle.dumps({"cat": [1.0]}), "pickle"),
        (gzip.compress(pickle.dumps({"cat": [1.0]})), "pickle"),
        (pickle.dumps({"cat": [1.0]}, 0), "not a vector file"),
    ],
    ids=range(17),
)
def test_refusals_name_the_file_and_the_cause(data, message):
    with pytest.raises(Refusal, match=f"^bad.txt .*{message}"):
        read_vectors(Upload("bad.txt", data))


def test_projector_files_pair_up_in_either_order_and_must_match():
    vectors, labels = Upload("a.tsv", TSV), Upload("b.tsv", b"x\nx\n\n")
    assert vectors_and_metadata([labels, vectors]) == (vectors, labels)
    assert read_vectors(vectors, metadata=labels).labels == ["x", "x (2)", "row 3"]
    assert "numbered" in read_vectors(vectors).notes[0]
    with pytest.raises(Refusal, match="3 vectors but b.tsv has 2"):
        read_vectors(vectors, metadata=Upload("b.tsv", b"x\ny\n"))


LABEL = st.text(
    st.characters(codec="utf-8", exclude_characters=PICTURES + "\ufeff"), min_size=1, max_size=8
)
NUMBER = st.floats(-(2.0**50), 2.0**50, width=32)


@pytest.mark.parametrize("suffix", [".bin", ".txt", ".zip", ".parquet"])
@given(
    st.lists(LABEL | st.text("a1 \t\n.\0\x1b", min_size=1), min_size=1, max_size=5, unique=True),
    st.data(),
)
def test_round_trip(suffix, labels, data):
    vectors = data.draw(
        arrays(np.float32, (len(labels), data.draw(st.integers(1, 4))), elements=NUMBER)
    )
    file = io.BytesIO()
    write_format(Space(labels, vectors), suffix, None, None, file)
    space = read_vectors(Upload(f"a{suffix}", file.getvalue()))
    assert space.labels == labels
    assert np.array_equal(space.vectors, vectors)


@pytest.mark.parametrize("suffix", [".bin", ".txt", ".tsv"])
def test_titles_with_spaces_round_trip_and_load_in_gensim(tmp_path, suffix):
    from gensim.models import KeyedVectors

    labels, path = ["new_york", "Apollo 11", "Apollo 11"], tmp_path / f"a{suffix}"
    write_vectors(Space(labels, sparse.csr_array(VECTORS), counts=np.array([3, 2, 1])), path)
    assert read_vectors(path).labels == ["new_york", "Apollo 11", "Apollo 11 (2)"]
    if suffix != ".tsv":
        peer = KeyedVectors.load_word2vec_format(path, binary=suffix == ".bin")
        assert peer.index_to_key[0] == "new_york" and np.array_equal(peer.vectors, VECTORS)


def test_the_convert_command(tmp_path, capsys):
    (tmp_path / "a.txt").write_bytes(GLOVE)
    start = ["convert", str(tmp_path / "a.txt"), "--first", "2", "--out"]
    assert main([*start, str(tmp_path / "b.bin")]) == 0
    assert read_vectors(tmp_path / "b.bin").labels == WORDS[:2]
    assert main([*start, str(tmp_path / "b.doc")]) == 1
    assert ".bin" in capsys.readouterr().err


KEY = "glove-twitter-100"


@pytest.fixture
def store(tmp_path, monkeypatch):
    """A local server that stands in for the download site, with a synthetic set."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / KEY).mkdir()
    (tmp_path / KEY / f"{KEY}.gz").write_bytes(gzip.compress(b"3 3\n" + GLOVE))
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    server.url = f"http://127.0.0.1:{server.server_port}"
    yield server
    server.shutdown()
    server.server_close()


def test_a_download_is_cached_and_then_needs_no_network(store):
    stages = []
    space = fetch_pretrained(KEY, 2, lambda done, stage: stages.append(stage), store.url)
    assert space.labels == WORDS[:2] and stages
    store.shutdown()
    store.server_close()
    assert fetch_pretrained(KEY, 1, store=store.url).labels == WORDS[:1]
    with pytest.raises(Refusal, match="offline"):
        fetch_pretrained(KEY, 3, store=store.url)


def test_a_failed_or_cancelled_download_leaves_nothing(store, tmp_path, home):
    def cancel(done, stage):
        raise Cancelled

    with pytest.raises(Cancelled):
        fetch_pretrained(KEY, 3, cancel, store.url)
    with pytest.raises(Refusal, match="error 404"):
        fetch_pretrained("glove-wiki-gigaword-100", 3, store=store.url)
    (tmp_path / KEY / f"{KEY}.gz").write_bytes(gzip.compress(b"3 3\n" + GLOVE)[:-12])
    with pytest.raises(Refusal, match="broke off"):
        fetch_pretrained(KEY, 3, store=store.url)
    assert not list(home.rglob("*.*"))
