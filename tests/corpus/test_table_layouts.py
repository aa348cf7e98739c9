"""Tables as people write them. All the examples are synthetic."""

import csv
import io
import random

import pytest

from lexiscope.engine.corpus.columns import propose_text_column
from lexiscope.engine.corpus.parts import read_rows
from lexiscope.engine.corpus.reading import Reading, Upload, read_corpus
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.errors import Refusal
from tests.corpus_files import corpus_of, texts_of

ANSWERS = ["Warm, but noisy", 'The "quiet" car is not', "Good", "Seats were clean; floors were not"]


def written(rows, delimiter=",", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **dialect).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("title", ["Feedback", "Reviews, March 2026", "Reviews,March"])
def test_a_title_over_semicolons_and_decimal_commas(title):
    rows = [[n, answer, "2,5"] for n, answer in enumerate(ANSWERS)]
    corpus = corpus_of("a.csv", f"{title}\n" + written([["Nr", "Meinung", "Wert"], *rows], ";"))
    assert corpus.texts.to_pylist() == ANSWERS
    assert corpus.metadata.column_names == ["Nr", "Wert"]
    assert "1 row(s) above" in corpus.notes[0]
    assert row_numbers(corpus).tolist() == [3, 4, 5, 6]


@pytest.mark.parametrize("choices", [{}, {"header": True}, {"header_row": 1}])
def test_an_answer_that_looks_like_a_name_is_an_answer(choices):
    answers = ["Later trains", "Free water", "Comments", "More racks"]
    assert texts_of("a.csv", "\n".join(["What would help?", *answers]), **choices) == answers


@pytest.mark.parametrize("above", ["Rail survey\n\n", "# From the office\n", "sep=,\n"])
def test_a_title_that_stands_apart_is_not_the_name_of_one_column(above):
    assert texts_of("a.csv", above + written(zip(["comment", *ANSWERS]))) == ANSWERS


@pytest.mark.parametrize(
    "head",
    [
        [["Journey", "", "Marks"], ["id", "said", "score"]],
        [["id", "said", "score"], ["", "Open-Ended Response", "Response"]],
    ],
)
def test_a_header_of_two_rows_gives_no_answer(head):
    corpus = corpus_of("a.csv", written(head + [[1, answer, 2] for answer in ANSWERS]))
    assert corpus.texts.to_pylist() == ANSWERS and "left out" in corpus.notes[0]


def test_a_request_can_name_a_column():
    request = "Please describe your journey with us"
    rows = [
        ["Name", request],
        *([name, answer] for name, answer in zip("ABCD", ANSWERS, strict=True)),
    ]
    corpus = corpus_of("a.csv", written(rows))
    assert corpus.texts.to_pylist() == ANSWERS
    assert corpus.reading["text_column"] == request


def test_an_unnamed_index_does_not_make_the_header_a_title():
    corpus = corpus_of("a.csv", ",said,kind\n0,The doors stuck,comment\n1,Is it late,question")
    assert corpus.metadata.to_pydict() == {"column 1": ["0", "1"], "kind": ["comment", "question"]}


def test_the_ticks_of_one_question_stay_together():
    for answers in (["Cost;Time", "Cost", "Time;Rest;Cost"], ["Cost;Time", "Time;Rest"]):
        assert texts_of("a.csv", "\n".join(["Reasons", *answers])) == answers


def test_commas_in_every_line_may_be_punctuation_until_the_user_says():
    lines = ["Warm, but noisy", "Dear, dirty", "Kind guard, slow train"]
    corpus = corpus_of("a.csv", "\n".join(lines))
    assert corpus.texts.to_pylist() == lines
    assert "set the separator to comma" in corpus.notes[0]
    split = texts_of(
        "a.csv", "\n".join(lines), separator="comma", header=False, text_column="column 1"
    )
    assert split == ["Warm", "Dear", "Kind guard"]


@pytest.mark.parametrize(
    "labels", [[], ["comment", "question", "comment", "praise"], ["comment", *"abc"]]
)
def test_a_first_row_of_data_is_kept_and_remarked(labels):
    rows = [[answer, *labels[n : n + 1]] for n, answer in enumerate(ANSWERS)]
    corpus = corpus_of("a.csv", written(rows))
    assert corpus.texts.to_pylist() == ANSWERS
    assert "no header" in corpus.notes[0]


def test_a_doubtful_header_is_quoted_and_can_be_overruled():
    data = "Fine\nToo slow for me\nLate again"
    assert "“Fine”" in corpus_of("a.csv", data).notes[0]
    assert len(corpus_of("a.csv", data, header_row=0)) == 3


def test_a_quotation_mark_left_open_does_not_fuse_rows_unremarked():
    lines = ["1,late", '2,"no seat', "3,cold", '4,a gap of 3"', "5,lost"]
    corpus = corpus_of("a.csv", "\n".join(["id,text", *lines]))
    assert corpus.texts.to_pylist() == [line[2:] for line in lines]
    assert "row 3 of the file" in corpus.notes[0]
    assert row_numbers(corpus).tolist() == [2, 3, 4, 5, 6]
    unnumbered = corpus_of("a.csv", 'who,text\nAl,"no seat\nBo,a gap of 3"\nCy,lost')
    assert "row 2 of the file" in unnumbered.notes[0]


@pytest.mark.parametrize("ids", [[['{"ImportId":"startDate"}', '{"ImportId":"QID1"}']], []])
def test_the_extra_headers_of_qualtrics_are_not_answers(ids):
    rows = [["StartDate", "Q1"], ["Start Date", "Tell us why"], *ids]
    corpus = corpus_of("a.csv", written(rows + [["2026-01-05", answer] for answer in ANSWERS]))
    assert corpus.texts.to_pylist() == ANSWERS
    assert f"{1 + len(ids)} more row(s) of headers" in corpus.notes[0]


def test_every_explicit_choice_wins():
    data = "text,id\n\nwho^said\nAl^one, two\nBo^three"
    corpus = corpus_of("a.txt", data, separator="^", header_row=3, text_column="who")
    assert corpus.documents.to_pydict() == {"text": ["Al", "Bo"], "said": ["one, two", "three"]}
    assert texts_of("a.csv", "id,text\n1,a", separator="none", header=False) == ["id,text", "1,a"]


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"header_row": 9}, "nothing in row 9"),
        ({"header_row": 1, "header": False}, "disagree"),
        ({"separator": "::"}, "not a separator"),
        ({"sheet": "May"}, "no workbook"),
        ({"encoding": "base64"}, "not an encoding"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_refused(choices, message):
    with pytest.raises(Refusal, match=message):
        corpus_of("a.csv", "id,text\n1,a cat", **choices)


def test_a_corpus_keeps_its_file_its_dialect_and_its_row_numbers():
    data = 'Survey\r\n\r\nid;text\r\n1;"two\r\nlines"\r\n\r\n2;\r\n3;last'.encode("utf-16")
    corpus = corpus_of("a.csv", data)
    assert row_numbers(corpus).tolist() == [4, 7]
    assert corpus.sheet_rows.tolist() == [4, 6, 7]
    assert corpus.file_bytes.tobytes() == data
    assert corpus.dialect == {
        "format": "delimited",
        "encoding": "utf-16",
        "line_end": "\r\n",
        "header_row": 3,
        "separator": ";",
        "quoted": True,
    }


def test_rows_of_a_table_without_the_column_and_other_records_are_counted():
    files = [Upload("a.csv", b"id,text\n1,a cat"), Upload("b.csv", b"id,body\n1,x y\n2,z")]
    assert "2 row(s) were left out" in read_corpus(files, Reading("text")).notes[0]
    data = '{"train": [{"text": "a"}, {"text": "b"}], "test": [{"text": "c"}]}'
    assert "1 record(s)" in corpus_of("a.json", data).notes[0]


def test_a_list_of_numbers_is_not_proposed_as_text():
    vector = str([n / 7 for n in range(4096)])
    file = Upload("a.csv", written([["embedding", "word"], [vector, "owl"]]).encode())
    table = read_rows(file, Reading(), []).table
    assert propose_text_column(table) == "word" and table["embedding"][0].as_py() == vector


WORDS = [
    "the",
    "train",
    "was",
    "late",
    "again",
    "kind",
    "staff",
    "cold",
    "tea",
    "café",
    "我们",
    "no",
    "seat",
    "comment",
    "text",
]
MARKS = [" "] * 8 + [", ", "; ", ",", ";", "|", ' "', "\n", "\t", ". "]
TITLES = [
    [],
    [["Rail survey"]],
    [["Feedback"], []],
    [["Reviews, March 2026"], [], ["By the office"]],
]
COLUMNS = {
    "id": lambda random, row: str(row + 1),
    "Team": lambda random, row: random.choice(["north", "south", "comment"]),
    "Score": lambda random, row: random.choice(["2,5", "4.0", "3", ""]),
    "When": lambda random, row: f"2026-01-{row + 1:02}",
}


def sentence(random):
    return "".join(random.choice(WORDS) + random.choice(MARKS) for _ in range(5)) + "now"


@pytest.mark.parametrize("seed", range(4))
def test_any_table_in_any_dialect_reads_back_whole(seed):
    draw = random.Random(seed)
    for _ in range(150):
        names = draw.sample(list(COLUMNS), draw.randint(1, 4))
        names.insert(draw.randint(0, len(names)), draw.choice(["text", "Remark", "Why so?"]))
        rows = [
            [COLUMNS[name](draw, row) if name in COLUMNS else sentence(draw) for name in names]
            for row in range(draw.randint(3, 12))
        ]
        above = draw.choice(TITLES)
        if draw.random() < 0.5:  # as a spreadsheet saves them
            above = [title + [""] * (len(names) - len(title)) for title in above]
        text = written(
            [*above, names, *rows],
            draw.choice(",;\t|"),
            quoting=draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
            lineterminator=draw.choice(["\n", "\r\n"]),
        )
        data = text.encode(draw.choice(["utf-8", "utf-8-sig", "utf-16"]))
        found = read_rows(Upload("a.csv", data), Reading(), [])
        assert found.table.to_pylist() == [dict(zip(names, row, strict=True)) for row in rows], text
        assert found.numbers[0] == len(above) + 2


@pytest.mark.parametrize("seed", range(2))
def test_any_list_of_answers_keeps_every_answer(seed):
    draw = random.Random(seed)
    for _ in range(150):
        answers = [sentence(draw) for _ in range(draw.randint(3, 12))]
        above = draw.choice([[], [["text"]], [["Why so?"]], [["Rail survey"], ["text"]]])
        text = written([*above, *([answer] for answer in answers)], quoting=csv.QUOTE_ALL)
        assert (
            read_rows(Upload("a.csv", text.encode()), Reading(), []).table[0].to_pylist() == answers
        )


def test_a_wrong_separator_is_named_as_a_cause_of_stray_quotes():
    file = Upload("a.csv", b'id,text\n1,"late; ""very"" late"\n"2",fine\n')
    assert len(read_corpus([file])) == 2
    with pytest.raises(Refusal, match="if its separator is semicolon. Choose another separator"):
        read_corpus([file], Reading(separator="semicolon"))
