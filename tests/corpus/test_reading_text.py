import bz2
import gzip
import io
import json
import lzma
import tarfile
import textwrap
import tracemalloc

import numpy as np
import pytest

from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus import sources
from lexiscope.engine.corpus.corpus import count_matrix
from lexiscope.engine.corpus.reading import Upload, read_corpus
from lexiscope.engine.errors import Refusal
from tests.corpus_files import corpus_of, pdf, texts_of, zipped

LINES = ["The naïve café isn’t open.", "Her résumé cost £5."]
PARAGRAPHS = [
    f"Chapter {n} began on a wet morning, when Mr. Brown walked slowly down to the harbour to see "
    "whether the boats had come in. They had not, and so he waited by the wall until the church "
    "clock struck nine, and then he went home."
    for n in range(4)
]
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings_and_line_ends(encoding, end):
    assert texts_of("a.txt", (end.join(LINES) + end).encode(encoding)) == LINES


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Привет, мир! Как у тебя сегодня дела?", "cp1251"),
        ("今日は天気がいいですね。", "shift_jis"),
        ("我喜欢猫，今天天气很好。", "gbk"),
        ("Wczoraj wieczorem poszłam z siostrą do księgarni, żeby kupić książkę o Łodzi.", "cp1250"),
        (
            "Dün akşam kardeşimle birlikte çarşıya gittik ve ışıkları açık bir dükkan gördük.",
            "cp1254",
        ),
        ("plain words " * 30_000 + "café", "cp1252"),
    ],
    ids=range(6),
)
def test_older_encodings_are_read_and_named(text, encoding):
    corpus = corpus_of("a.txt", text.encode(encoding))
    assert corpus.texts.to_pylist() == [text]
    assert "a.txt was read as" in corpus.notes[0]


def test_one_line_of_millions_of_words_is_kept_whole():
    corpus = corpus_of("text8", "one two three " * 700_000 + "end")
    assert (len(corpus), corpus.counts.tolist()) == (1, [700_000] * 3 + [1])


@pytest.mark.parametrize(("gap", "indent"), [("\n\n", ""), ("\n", "   "), ("\n", "")])
def test_a_hard_wrapped_book_is_read_in_paragraphs(gap, indent):
    book = gap.join(textwrap.fill(text, 68, initial_indent=indent) for text in PARAGRAPHS)
    assert texts_of("book.txt", book) == PARAGRAPHS
    sizes = {
        unit: len(texts_of("book.txt", book, unit=unit)) for unit in ("file", "line", "sentence")
    }
    assert sizes == {"file": 1, "line": 16, "sentence": 8}


@pytest.mark.parametrize(
    "line", ["the quick brown fox jumps over the lazy dog", "This is a whole sentence on a line."]
)
def test_lines_of_one_length_are_not_taken_for_a_book(line):
    assert len(texts_of("a.txt", f"{line}\n" * 30)) == 30
    assert len(texts_of("a.txt", f"{line}\n" * 15 + "\n" + f"{line}\n" * 15)) == 30


def test_wrapped_chinese_has_no_gap_at_the_line_end():
    assert texts_of("a.txt", "我喜\n欢猫\n\n你好", unit="paragraph") == ["我喜欢猫", "你好"]


def test_pdf_words_broken_at_a_line_end_are_mended():
    pages = (
        ["This is one long line that gives an exam-", "ple of it.", "A second para-"],
        ["graph."],
    )
    assert texts_of("a.pdf", pdf(*pages)) == [
        "This is one long line that gives an example of it.",
        "A second paragraph.",
    ]


def test_word_paragraphs_and_tables():
    import docx

    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph("Un").add_run("broken\tword").bold = True
    document.add_table(1, 1).cell(0, 0).text = "In a table"
    document.add_paragraph("Last")
    document.save(file)
    assert texts_of("a.docx", file.getvalue()) == ["Unbroken word", "In a table", "Last"]


def test_html_and_markdown_give_only_what_a_reader_sees():
    page = "<style>p{}</style><h1>Fish &amp; chips</h1><p>un<b>broken</b>\nline<br>end<script>x()"
    assert texts_of("a.html", page) == ["Fish & chips", "unbroken line end"]
    notes = "---\ntitle: x\n---\n# Head\n\nSee [the **docs**](http://example.org).\n\n- one\n- two"
    assert texts_of("a.md", notes) == ["Head", "See the docs.", "one", "two"]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files(suffix, module):
    assert texts_of(f"a.csv.{suffix}", module.compress(b"id,text\n1,a cat\n")) == ["a cat"]


def test_a_tar_inside_a_zip():
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        member = tarfile.TarInfo("./a.txt")
        member.size = 5
        archive.addfile(member, io.BytesIO(b"a cat"))
    assert texts_of("a.zip", zipped({"b.tgz": file.getvalue()})) == ["a cat"]


def test_a_folder_of_short_files_has_one_document_each_and_their_names(tmp_path):
    for number in range(12):
        path = tmp_path / ("pos" if number % 2 else "neg") / f"{number:02}.txt"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"first line\nreview {number}")
    (tmp_path / ".DS_Store").write_text("clutter")
    corpus = read_corpus([tmp_path])
    assert len(corpus) == 12
    assert corpus.metadata.to_pylist()[6] == {"file": "01.txt", "folder": "pos"}


def test_clutter_in_a_zip_is_skipped_and_nothing_is_written(tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    members = {"__MACOSX/._a.txt": "junk", ".DS_Store": "junk", "a.txt": "cat", "../x.txt": "dog"}
    corpus = corpus_of("a.zip", zipped(members))
    assert (sorted(corpus.words), corpus.notes) == (["cat", "dog"], [])
    assert [path.name for path in tmp_path.rglob("*")] == ["inner"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf([]), "scan"),
        ("cut.pdf", b"%PDF-1.4 junk", "damaged"),
        ("photo.png", PNG, "an image"),
        ("photo.txt", PNG, "an image"),
        ("zeros.csv", bytes(5000), "binary"),
        ("empty.txt", b"", "is empty"),
        ("blank.csv", b"\xef\xbb\xbf \n", "no text"),
        ("header.csv", b"id,text\n", "no text"),
        ("cut.zip", zipped({"a.txt": "cat"})[:40], "damaged"),
        ("cut.gz", gzip.compress(b"cat " * 99)[:20], "damaged"),
        ("none.zip", zipped({}), "no files"),
        ("bad.docx", b"not Word", "damaged"),
        ("odd.docx", zipped({"a": "b"}), "Word"),
        ("bad.xlsx", b"not Excel", "damaged"),
        ("bad.parquet", b"not Parquet", "Parquet"),
        ("bad.jsonl", b'{"text": "a"}\n{"text": ', "line 2"),
        ("deep.json", b"[" * 100_000, "nested"),
        ("old.doc", b"an old Word file", "Save it as"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_others_still_load(name, data, cause):
    with pytest.raises(Refusal, match=f"{name}.*{cause}"):
        corpus_of(name, data)
    corpus = read_corpus([Upload(name, data), Upload("good.txt", b"a cat")])
    assert corpus.words == ["a", "cat"]
    assert name in corpus.notes[0] and cause in corpus.notes[0]


def test_text_with_no_words_is_refused():
    with pytest.raises(Refusal, match="No words"):
        corpus_of("a.txt", "... !!!")


def test_a_file_that_unpacks_to_gigabytes_is_refused_early():
    data = gzip.compress(b"a " * 5_000_000) * 500  # 5 GB, in gzip members one after another
    tracemalloc.start()
    with pytest.raises(Refusal, match="200 times"):
        corpus_of("a.txt.gz", data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 80_000_000


@pytest.mark.parametrize(
    ("limit", "value", "name", "message"),
    [
        ("MAX_FILES", 2, "a.zip", "more than 2 files"),
        ("MAX_BYTES", 200_000, "a.zip", "GB unpacked"),
        ("ANY_RATIO_BYTES", 1000, "a.zip", "200 times"),
        ("ANY_RATIO_BYTES", 1000, "a.docx", "200 times"),
    ],
)
def test_limits_on_a_zip(monkeypatch, limit, value, name, message):
    monkeypatch.setattr(sources, limit, value)
    with pytest.raises(Refusal, match=message):
        corpus_of(name, zipped({f"{n}.txt": "a " * 100_000 for n in range(3)}))


def test_the_limit_on_nesting():
    data = zipped({"a.txt": "cat"})
    for _ in range(sources.MAX_NESTING - 1):
        data = zipped({"a.zip": data})
    assert texts_of("a.zip", data) == ["cat"]
    with pytest.raises(Refusal, match="nests"):
        corpus_of("a.zip", zipped({"a.zip": data}))


def test_the_corpus_command(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("ID;Body\n1;IŞIK ışık\n2;İzmir\n", "utf-8")
    options = ["--text-column", "body", "--language", "tr", "--json"]
    assert main(["corpus", str(tmp_path / "a.csv"), *options]) == 0
    counts = {"ışık": 2, "izmir": 1}
    assert json.loads(capsys.readouterr().out) == {"documents": 2, "tokens": 3, "counts": counts}
    assert main(["corpus", str(tmp_path / "a.csv"), str(tmp_path / "missing.txt")]) == 1
    assert "missing.txt" in capsys.readouterr().err


@pytest.mark.parametrize("length", [5, 500])
def test_short_and_long_documents_are_counted_alike(length):
    tokens = np.random.default_rng(0).integers(7, size=(4, length), dtype=np.int32)
    expected = [np.bincount(row, minlength=7) for row in tokens]
    before = tokens.copy()
    matrix = count_matrix(tokens.ravel(), np.arange(5) * length, 7)
    assert matrix.has_canonical_format
    assert np.array_equal(matrix.toarray(), expected)
    assert np.array_equal(tokens, before)


def test_a_remark_that_is_true_of_several_files_is_made_once():
    text = " ".join(LINES).encode("cp1252")
    (note,) = read_corpus([Upload(f"{name}.txt", text) for name in "abc"]).notes
    assert note.startswith("Each of a.txt, b.txt and c.txt was read as Windows-1252")
