"""Search, near-duplicates and themes name the sheet's own rows and carry its columns."""

import pytest

import lexiscope as lx

SHEET = """Title,text,row
A,red wine from the hills,1
B,cold beer,2
C,,3
D,cold beer,4
E,red wine and the cheese,5
F,cold beer in a glass,6
"""


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "sheet.csv").write_text(SHEET)
    return lx.read(tmp_path / "sheet.csv", text_column="text")


def test_rows_after_a_blank_text_keep_their_numbers_and_columns(corpus):
    documents = lx.embed(corpus, "tfidf")
    columns = ["row", "text", "Title", "row (2)"]
    found = documents.search("cheese").table[columns]
    assert found.values.tolist() == [[6, "red wine and the cheese", "E", "5"]]
    copies = documents.duplicates().table[columns]
    assert copies.values.tolist() == [[3, "cold beer", "B", "2"], [5, "cold beer", "D", "4"]]
    rows = lx.themes(corpus, documents).rows(holding="CHEESE")[columns]
    assert rows.values.tolist() == found.values.tolist()


@pytest.mark.parametrize("model", ["tfidf", "lsa", "mean", "sif"])
def test_unknown_words_of_a_query_are_named_and_nothing_matches_on_the(corpus, model):
    documents = lx.embed(corpus, model)
    nothing = documents.search("the Zzqx")
    assert nothing.table.empty and "“Zzqx”" in nothing.summary
    partly = documents.search("the Zzqx cheese")
    assert partly.table["row"][0] == 6 and "“Zzqx”" in partly.summary
