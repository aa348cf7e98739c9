import zipfile

import pytest

from lexiscope.engine.analysis.similarity.neighbours import between, neighbours
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.thesaurus.files import read_thesaurus
from lexiscope.engine.spaces.thesaurus.term_table import propose_columns, term_space
from lexiscope.engine.spaces.thesaurus.wordnet import fetch_wordnet

# Made-up senses in the layout of WordNet's data files.
NOUNS = """  1 A licence, which is indented.
00000001 05 n 01 animal 0 000 | a living thing
00000002 05 n 02 dog 0 Domestic_dog 0 001 @ 00000001 n 0000 | a pet that barks; "good dog"
00000003 05 n 01 cat 0 002 @ 00000001 n 0000 ~ 00000002 n 0000 | a pet that purrs
"""
ADJECTIVES = """00000001 00 a 01 big 0 001 & 00000002 s 0000 | of great size
00000002 00 s 01 huge(a) 0 001 & 00000001 a 0000 | very big
"""
TABLES = {
    "wide": "Class ID,Preferred Label,Synonyms,Definitions,Parents\n"
    "C1,Heart attack,Myocardial infarction|MI,Death of heart muscle,C3\n"
    "C2,Angina,,Chest pain,C3\nC3,Heart disease,,,\n",
    "long": "code;term;broader\nC1;Heart attack;heart disease\nC1;Myocardial infarction;\nC1;MI;\n"
    "C2;Angina;Heart disease\nC3;Heart disease;\n",
}


def cosine(space, a, b):
    return between(space, space.index[a], space.index[b])


@pytest.fixture
def archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "wordnet.zip", "w") as packed:
        packed.writestr("wordnet/data.noun", NOUNS.replace("\n", "\r\n"))
        packed.writestr("wordnet/data.adj", ADJECTIVES)
    return tmp_path / "wordnet.zip"


def test_wordnet_from_a_folder_an_archive_or_its_address(archive, tmp_path):
    zipfile.ZipFile(archive).extractall(tmp_path / "folder")
    read = read_thesaurus([archive]), read_thesaurus([tmp_path / "folder"])
    for space in (*read, fetch_wordnet(address=archive.as_uri())):
        assert cosine(space, "dog", "domestic_dog") == pytest.approx(1)
        assert cosine(space, "dog", "cat") == pytest.approx(0.25 / 1.25)
        assert [space.labels[row] for row, _ in neighbours(space, space.index["big"])] == ["huge"]
        assert "dog: a pet that barks" in space.features


def test_damage_and_a_missing_download_are_explained(tmp_path):
    with pytest.raises(Refusal, match="data.noun is damaged"):
        read_thesaurus([Upload("data.noun", b"00000001 05")])
    with pytest.raises(Refusal, match="offline"):
        fetch_wordnet(address=(tmp_path / "absent.zip").as_uri())


@pytest.mark.parametrize("text", TABLES.values(), ids=TABLES)
def test_a_table_of_terms(text):
    table = read_thesaurus([Upload("terms.csv", text.encode())])
    space = term_space(table, propose_columns(table))
    assert len(space) == 5 and cosine(space, "heart_attack", "mi") == pytest.approx(1)
    assert cosine(space, "mi", "angina") == pytest.approx(0.2)
    assert cosine(space, "mi", "heart_disease") == pytest.approx(0.5 / 1.25**0.5)


def test_a_table_that_relates_nothing_is_refused():
    table = read_thesaurus([Upload("terms.csv", b"term\ncat\ndog\n")])
    with pytest.raises(Refusal, match="No two terms share"):
        term_space(table, propose_columns(table))
