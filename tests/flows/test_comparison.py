"""Several spaces side by side, on the four Seattle documents."""

import pytest

import lexiscope as lx


@pytest.fixture
def spaces():
    corpus = lx.sample("seattle")
    return {method: lx.train(corpus, method) for method in ("document", "context", "trigram")}


def test_spaces_share_a_neighbour_and_show_their_vectors(spaces):
    result = lx.compare(spaces, "Seattle")
    assert result.shared == ["seahawks"]
    assert result.vectors("document").table.loc["seattle"].tolist() == [1, 1, 0, 0]
    first = result.table.groupby("space").first()
    assert first["word"].to_dict() == {
        "document": "seahawks",
        "context": "denver",
        "trigram": "seahawks",
    }
    assert first["cosine"].tolist() == pytest.approx([1 / 3, 1, 0.2673], abs=1e-4)


def test_an_unseen_word_is_placed_by_its_spelling_or_refused_in_its_own_column(spaces):
    result = lx.compare(spaces, "seatle")
    assert "Try seattle" in result.problems["document"]
    assert result.neighbours["trigram"].unseen
    assert result.neighbours["trigram"].words[0] == "seattle"


def test_agreement_is_the_mean_overlap(spaces):
    result = lx.agreement([spaces["document"], spaces["document"], spaces["context"]], top=1)
    assert result.words == 6
    assert result.table.iloc[0].tolist() == [1, 1, 0]


def test_the_parts_of_a_cosine_add_up_to_it(spaces):
    reasons = spaces["trigram"].why("seattle", "seahawks")
    assert reasons.table["feature"].tolist() == ["#se", "sea"]
    assert reasons.table["part of the cosine"].sum() == pytest.approx(reasons.cosine)
    assert reasons.cosine == spaces["trigram"].similarity("seattle", "seahawks")
