import codecs
import csv
import io
import random
from dataclasses import replace

import pytest

from lexiscope.engine.errors import Refusal
from lexiscope.engine.sheets.own_file import offered_suffixes
from tests.sheet_files import DAY, given_back, read, values

LAYOUTS = {
    "titles, blank rows, decimal commas, no last line end": (
        "Survey\r\n\r\nid;text;cost\r\n1;late parcel;1,5\r\n\r\n2;;2,5\r\n3;rude staff",
        "Survey\r\n\r\nid;text;cost;theme;score\r\n1;late parcel;1,5;late;0,5\r\n\r\n2;;2,5;;\r\n"
        "3;rude staff;;rude;0,5",
    ),
    "a title as wide as the table": (
        "Survey,,\n,,\nid,text,n\n1,late parcel,2\n2,rude staff,3\n",
        "Survey,,,,\n,,,,\nid,text,n,theme,score\n1,late parcel,2,late,0.5\n"
        "2,rude staff,3,rude,0.5\n",
    ),
    "all quoted, with line breaks in a cell": (
        '"id","text"\r\n"1","late\nparcel\r\n""again"""\r\n"2","rude staff"\r\n',
        '"id","text","theme","score"\r\n"1","late\nparcel\r\n""again""","late","0.5"\r\n'
        '"2","rude staff","rude","0.5"\r\n',
    ),
    "text quoted": (
        '"id","text"\r1,"late parcel"\r',
        '"id","text","theme","score"\r1,"late parcel","late",0.5\r',
    ),
    "a declared separator": (
        "sep=|\nid|text\n1|late parcel\n",
        "sep=|\nid|text|theme|score\n1|late parcel|late|0.5\n",
    ),
    "spaces after commas": (
        'id, text\n1, "late, wet"\n',
        'id, text, theme, score\n1, "late, wet", "late,", 0.5\n',
    ),
    "tabs with no quoting": (
        'id\ttext\n1\tlate 5" nail\n',
        'id\ttext\ttheme\tscore\n1\tlate 5" nail\tlate\t0.5\n',
    ),
    "one column of whole lines": (
        "text\nlate parcel, again\nrude staff\n",
        'text,theme,score\n"late parcel, again",late,0.5\nrude staff,rude,0.5\n',
    ),
}


@pytest.mark.parametrize(("text", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_lines_stay_as_they_were_and_gain_cells_in_their_own_style(text, expected):
    out, notes = given_back(read("in.csv", text.encode()), "csv")
    assert out.decode() == expected and notes == []


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "cp1252"),
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_the_encoding_and_its_mark_stay(mark, encoding):
    data = mark + "id,text\n1,café très fermé\n".encode(encoding)
    out, _ = given_back(read("in.csv", data, encoding=None if mark else encoding), "csv")
    assert out == mark + "id,text,theme,score\n1,café très fermé,café,0.5\n".encode(encoding)


def test_a_damaged_byte_stays_and_a_letter_that_does_not_fit_is_not_lost():
    data = b"id,text\n1,late caf\xe9\n"
    assert b"late caf\xe9,late" in given_back(read("a.csv", data, encoding="utf-8"), "csv")[0]
    out, notes = given_back(read("a.csv", data, encoding="cp1252"), "csv", {"theme": ["Ω"]})
    assert out.decode("utf-8-sig").endswith("late café,Ω\n") and "is in UTF-8" in notes[0]


def test_what_would_run_as_a_formula_is_guarded_and_counted_and_other_text_is_not():
    texts = ["=cmd|x!A0", "@SUM(A1)", "+cmd|x!A0", "- too slow (again)", "@bob hi", "-5"]
    data = "\n".join(["id,text", *(f"1,{text}" for text in texts)]).encode()
    out, notes = given_back(read("in.csv", data), "csv", {"theme": ["=1+1"] * 6})
    rows = list(csv.reader(out.decode().splitlines()))[1:]
    assert [row[1] for row in rows] == [*(f"'{text}" for text in texts[:3]), *texts[3:]]
    assert {row[2] for row in rows} == {"'=1+1"} and notes[0].startswith("3 row(s), from row 2,")


def test_rows_after_an_open_quotation_mark_each_get_their_cells():
    data = b'id,text\n1,"late parcel\n2,rude staff\n3,wet box"\n4,cold soup\n'
    out, _ = given_back(read("in.csv", data), "csv")
    rows = list(csv.reader(io.StringIO(out.decode()), strict=True))
    assert [row[2] for row in rows] == ["theme", '"late', "rude", "wet", "cold"]


def test_a_file_with_no_header_gets_none():
    corpus = read("in.csv", b"1,late parcel\n2,rude staff\n", header_row=0)
    out, notes = given_back(corpus, "csv")
    assert out == b"1,late parcel,late,0.5\n2,rude staff,rude,0.5\n" and "theme, score" in notes[0]


def test_any_table_reads_back_as_itself_and_the_columns():
    generator = random.Random(1)
    pieces = ["a", "b c", ",", ";", '"', "\n", "\r\n", "\t", "é", "\u2028", "\x0c"]

    def cell():
        return "w" + "".join(generator.choices(pieces, k=generator.randrange(5)))

    for _ in range(40):
        separator = generator.choice(",;|")
        rows = [["a", "text", "b"], *([cell(), cell(), cell()] for _ in range(4))]
        file = io.StringIO()
        quoting = generator.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
        options = {"separator": separator, "encoding": "utf-8", "text_column": "text"}
        added = ["theme", *(cell() for _ in range(4))]
        corpus = read("in.csv", file.getvalue().encode(), **options)
        out, _ = given_back(corpus, "csv", {"theme": added[1:]})
        back = csv.reader(io.StringIO(out.decode("utf-8-sig"), newline=""), delimiter=separator)
        assert list(back) == [[*row, new] for row, new in zip(rows, added, strict=True)]


def test_a_tsv_is_offered_as_one_and_has_commas_if_a_csv_is_asked_for():
    corpus = read("in.tsv", b"id\ttext\n1\tlate, wet\n")
    assert offered_suffixes(corpus) == ["tsv", "xlsx"]
    assert given_back(corpus, "tsv")[0].endswith(b"1\tlate, wet\tlate,\t0.5\n")
    assert given_back(corpus, "csv")[0].endswith(b'1,"late, wet","late,",0.5\r\n')


def test_a_file_too_large_to_keep_still_has_its_separator_line_ends_and_encoding():
    corpus = read("in.csv", "id;text\n1;late café\n".encode("cp1252"), encoding="cp1252")
    out, notes = given_back(replace(corpus, file_bytes=None), "csv")
    assert out == b"id;text;theme;score\n1;late caf\xe9;late;0.5\n" and "50 MB" in notes[0]


def test_a_csv_as_a_workbook_keeps_numbers_beside_a_missing_one_and_codes_as_text():
    data = (
        b"zip,id,cost,day,text\n00501,1234567890123456,12.5,2024-01-31,=late parcel\n"
        b"10001,7,n/a,,rude staff\n"
    )
    out, notes = given_back(read("in.csv", data), "xlsx", {"code": ["1", "2"]})
    assert notes == [] and values(out)[1:] == [
        ["00501", "1234567890123456", 12.5, DAY, "=late parcel", "1"],
        ["10001", "7", "n/a", "", "rude staff", "2"],
    ]


def test_a_cell_too_long_for_excel_is_refused_by_its_row_in_the_file_and_fits_a_csv():
    corpus = read("in.csv", b"id,text\n\n1,short one\n2," + b"long " * 8000 + b"\n")
    with pytest.raises(Refusal, match="Row 4 has a cell of 40,000 characters .* Use CSV"):
        given_back(corpus, "xlsx")
    assert b"long " * 8000 + b",long" in given_back(corpus, "csv")[0]


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("in.json", b'[{"text": "late parcel"}]', "the file's records"),
        ("in.txt", b"late parcel\n", "not the rows of one table"),
    ],
)
def test_other_sources_give_a_new_table_and_say_so(name, data, reason):
    out, notes = given_back(read(name, data), "csv")
    assert out == b"text,theme,score\r\nlate parcel,late,0.5\r\n" and reason in notes[0]
