import csv
import io
import json
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiscope.engine.corpus.columns import propose_text_column
from lexiscope.engine.corpus.reading import Reading, Upload, read_corpus, read_table
from lexiscope.engine.errors import Refusal
from lexiscope.engine.tables import csv_bytes, xlsx_bytes
from tests.corpus_files import corpus_of, texts_of, workbook

HEADER = ["id", "remark", "team"]
ROWS = [["007", "Late, again; sorry", "a"], ["1.10", 'He said "no" to it', "b"], ["3", "Fine", "a"]]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


def table_of(name, data):
    return read_table(Upload(name, data.encode() if isinstance(data, str) else data))


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize(
    "above",
    [[], [["Staff survey"], []], [["Staff survey", "", ""], ["", "", ""]], [["Exported", "2024"]]],
)
@pytest.mark.parametrize("chosen", [None, "REMARK"])
def test_delimiters_titles_and_empty_rows(delimiter, above, chosen):
    rows = [*above, HEADER, ROWS[0], [], ["", "", ""], *ROWS[1:]]
    corpus = corpus_of("a.csv", delimited(rows, delimiter), text_column=chosen)
    assert corpus.texts.to_pylist() == [row[1] for row in ROWS]
    assert corpus.metadata.to_pydict() == {"id": ["007", "1.10", "3"], "team": ["a", "b", "a"]}
    assert bool(corpus.notes) == bool(above)


FILES = {
    "a.xlsx": lambda: workbook(Sheet=[["Staff survey"], [], HEADER, *ROWS]),
    "a.jsonl": lambda: "\n".join(map(json.dumps, RECORDS)),
    "list.json": lambda: json.dumps(RECORDS, indent=2),
    "wrapped.json": lambda: json.dumps({"count": 3, "data": RECORDS}),
    "columns.json": lambda: json.dumps(pd.DataFrame(RECORDS).to_dict("list")),
    "pandas.json": lambda: pd.DataFrame(RECORDS).to_json(),
    "split.json": lambda: pd.DataFrame(RECORDS).to_json(orient="split"),
    "index.json": lambda: pd.DataFrame(RECORDS).to_json(orient="index"),
    "arrays.json": lambda: json.dumps([HEADER, *ROWS]),
    "a.parquet": lambda: pd.DataFrame(RECORDS).to_parquet(),
    "sep.csv": lambda: "sep=;\n" + delimited([HEADER, *ROWS], ";"),
    "utf16.csv": lambda: delimited([HEADER, *ROWS], "\t").encode("utf-16"),
    "padded.csv": lambda: (
        delimited([HEADER, *ROWS], "|")
        .replace("|", ", ")
        .replace("Late, again; sorry", '"Late, again; sorry"')
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_table(name):
    table = table_of(name, FILES[name]())
    assert table.select(HEADER).to_pylist() == RECORDS
    assert propose_text_column(table) == "remark"


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_cells_stay_as_typed(name):
    cells = ["null", "NA", "n/a", "nan", "007", "1.10"]
    rows = [["text", "code"], *([cell, cell] for cell in cells)]
    corpus = corpus_of(name, delimited(rows) if name == "a.csv" else workbook(Sheet=rows))
    assert corpus.documents.to_pydict() == {"text": cells, "code": cells}


def test_typed_cells_become_the_text_that_was_shown():
    book = workbook(S=[["text", "n"], ["a", 7], ["b", 0.1 + 0.2]])
    assert table_of("a.xlsx", book)["n"].to_pylist() == ["7", "0.3"]
    record = '{"text": "a", "n": 1.10, "user": {"name": "x"}, "tags": ["p", "q"], "no": null}'
    assert table_of("a.json", record).to_pylist() == [
        {"text": "a", "n": "1.10", "user.name": "x", "tags": "p, q", "no": ""}
    ]


def test_a_cell_of_200000_characters_is_one_document():
    cell = "some words,\nmore words " * 9000 + "end"
    assert texts_of("a.csv", delimited([["id", "text"], [1, cell], [2, "b"]])) == [cell, "b"]


@pytest.mark.parametrize("header", ["text\n", "Opinion\n", "Our survey\ntext\n", ""])
def test_one_column_with_bare_commas_is_not_split(header):
    lines = ["Well, it was late again", '"Fine", she said to me', "Nothing to add this time"]
    assert texts_of("a.csv", header + "\n".join(lines)) == lines


def test_a_table_without_a_header_keeps_its_first_row():
    data = "ham,See you at the station\nspam,Win a prize today\nham,On my way home"
    corpus = corpus_of("a.csv", data)
    assert len(corpus) == 3 and "no header" in corpus.notes[0]
    assert len(corpus_of("a.csv", data, header=True)) == 2


def test_a_long_question_and_years_are_headers():
    data = "Name,What did you like most about the course?\nAl,The labs were well run\nBo,Nothing"
    assert len(texts_of("a.csv", data)) == 2
    assert table_of("a.csv", ",text,2020\n0,a cat,1\n1,a dog,2").column_names[1:] == [
        "text",
        "2020",
    ]


def test_a_tsv_with_bare_quotation_marks():
    assert texts_of("a.tsv", 'id\ttext\n1\t"Hi" he said\n2\t"open') == ['"Hi" he said', '"open']
    assert texts_of("a.tsv", 'id\ttext\n1\t"open\n2\tshut"') == ['"open', 'shut"']


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('id,text\n1,"open\n2,shut\n', "quotation mark in the row at line 2"),
        ("id,text\n1,one\n2,two, three\n", "3 cells in row 2"),
    ],
)
def test_a_broken_row_is_named(data, message):
    with pytest.raises(Refusal, match=message):
        corpus_of("a.csv", data)


def test_a_missing_column_lists_those_there_are():
    with pytest.raises(Refusal, match="id, remark, team"):
        corpus_of("a.csv", delimited([HEADER, *ROWS]), text_column="body")


def test_links_and_ids_are_not_proposed_as_text():
    rows = [[f"https://example.org/a/very/long/address/{n}", f"good cat {'ab'[n]}"] for n in (0, 1)]
    assert propose_text_column(table_of("a.csv", delimited([["link", "said"], *rows]))) == "said"


def test_rows_without_text_are_counted_in_a_note_but_stay_in_a_table():
    data = "id,text\n1,a cat\n2,\n3,a dog"
    corpus = corpus_of("a.csv", data)
    assert corpus.metadata["id"].to_pylist() == ["1", "3"] and "1 row" in corpus.notes[0]
    assert table_of("a.csv", data)["text"].to_pylist() == ["a cat", "", "a dog"]


def test_sentences_of_a_row_share_its_metadata():
    corpus = corpus_of("a.csv", "id,text\n1,It rains. We stay.\n2,Go.", unit="sentence")
    assert corpus.metadata["id"].to_pylist() == ["1", "1", "2"]


def test_several_tables_are_matched_by_column_name():
    book = workbook(May=[["Text", "Team"], ["a cat", "x"]], Key=[["code", "means"], ["x", "y"]])
    files = [Upload("a.xlsx", book), Upload("b.csv", b"team,text,year\nz,a dog,1990")]
    corpus = read_corpus(files, Reading("text"))
    assert corpus.documents.to_pydict() == {
        "text": ["a cat", "a dog"], "Team": ["x", "z"], "year": ["", "1990"],
        "file": ["a.xlsx", "b.csv"], "sheet": ["May", ""],
    }  # fmt: skip
    assert "sheet Key" in corpus.notes[0]


def test_a_cover_sheet_is_not_taken_for_text():
    book = workbook(Cover=[["Exported by the office"], ["Do not edit"]], Data=[HEADER, *ROWS])
    assert texts_of("a.xlsx", book) == [row[1] for row in ROWS]


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_laid_out():
    with pytest.raises(Refusal, match="ALM1000001"):
        corpus_of("a.xlsx", workbook(S={0: ["text"], 10**6: [None] * 1000 + ["x"]}))


def test_exports_hold_no_formula():
    cells = ["=1+1", "+cmd", "-a", "@x", " =1", "{=1}", "-5", "<r>a</r>", "http://example.org", "é"]
    frame = pd.DataFrame({"=head": cells, "n": -1.5})
    rows = list(csv.reader(io.StringIO(csv_bytes(frame).decode("utf-8-sig"))))
    assert [row[0] for row in rows] == [f"'{cell}" for cell in ["=head", *cells[:5]]] + cells[5:]
    assert rows[1][1] == "-1.5"
    book = xlsx_bytes(frame)
    assert b"<f" not in zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")
    assert table_of("a.xlsx", book).to_pydict() == {"=head": cells, "n": ["-1.5"] * len(cells)}


def test_exports_keep_row_labels_and_blanks_and_never_cut_a_cell():
    frame = pd.DataFrame({"x": [1.5, None]}, pd.Index(["a", "b"], name="word"))
    assert csv_bytes(frame) == b"word,x\r\na,1.5\r\nb,\r\n"
    with pytest.raises(Refusal, match="Use CSV"):
        xlsx_bytes(pd.DataFrame({"text": ["a" * 40_000]}))


CELL = st.text('ab é我,;"\n\t|0.', max_size=12).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=6), st.sampled_from(["csv", "xlsx"]))
def test_an_exported_table_reads_back(rows, suffix):
    frame = pd.DataFrame(rows, columns=["text", "other"])
    data = csv_bytes(frame) if suffix == "csv" else xlsx_bytes(frame)
    assert table_of(f"a.{suffix}", data).to_pydict() == frame.to_dict("list")
