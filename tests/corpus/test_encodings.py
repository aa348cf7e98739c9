import pytest

from tests.corpus_files import corpus_of, texts_of

POLISH = "Wczoraj wieczorem poszłam z siostrą do księgarni, żeby kupić książkę o Łodzi."


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Јуче сам отишао у чаршију да купим хљеб, али је радња већ била затворена.", "cp1251"),
        ("Монгол улсын нийслэл Улаанбаатар хот юм. Би энд олон жил амьдарч байна.", "cp1251"),
        (POLISH, "iso-8859-2"),
        (
            "L'été dernier, les élèves ont chanté à la fête du village, près de la forêt.",
            "mac-roman",
        ),
    ],
    ids=["Bosnian", "Mongolian", "Polish", "French"],
)
def test_older_encodings_are_recognised(text, encoding):
    assert texts_of("a.txt", text.encode(encoding)) == [text]


@pytest.mark.parametrize(("name", "head"), [("a.txt", ""), ("a.csv", "text\n")])
def test_a_named_encoding_wins(name, head):
    corpus = corpus_of(name, f"{head}Grüße".encode("cp850"), encoding="IBM850")
    assert corpus.texts.to_pylist() == ["Grüße"]
    assert corpus.reading["encoding"] == "cp850" and not corpus.notes


def test_a_bad_byte_in_utf8_is_remarked_and_naming_the_encoding_mends_the_rest():
    data = ("Le café était très bon.\n" * 50).encode() + b"\xe9 fin"
    assert "choose another encoding" in corpus_of("a.txt", data).notes[0]
    corpus = corpus_of("a.txt", data, encoding="utf-8")
    assert corpus.counts[corpus.index["café"]] == 50
    assert "1 byte" in corpus.notes[0]
