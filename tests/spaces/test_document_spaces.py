"""Spaces of documents, search and near-duplicates."""

import shutil

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

import lexiscope as lx
from lexiscope.engine.analysis.documents.duplicates import near_duplicates, nearest_documents
from lexiscope.engine.analysis.documents.search import matches, query_direction
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.embedding import embed
from lexiscope.engine.lessons.exhibits import contextual
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space, as_dense, unit_rows
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.spaces.transformers.minilm import encoder

COSTS, SHOWCASE = load_sample("costs"), load_showcase()
STATIC = ["doc-tfidf", "doc-lsa", "doc-mean", "doc-sif"]


def collection(corpus, method):
    return embed(corpus, method, showcase=SHOWCASE)


def search(collection, query, top=5):
    return matches(collection, query_direction(collection, query), top)


def test_sif_and_the_mean_follow_their_formulas():
    vectors = np.float32([[1, 0, 0], [0, 2, 1], [1, 1, 3]])
    words = Space(["the", "cat", "dog"], vectors, counts=np.array([900, 99, 1]))
    corpus = from_texts(["the cat", "the dog dog unknown", "cat dog"])
    shares = np.array([[1, 1, 0], [1, 0, 2], [0, 1, 1]]) / [[2], [3], [2]]
    np.testing.assert_allclose(
        embed(corpus, "doc-mean", words).space.vectors, shares @ vectors, 1e-6
    )
    weighted = 0.001 / (0.001 + np.array([[0.9], [0.099], [0.001]])) * vectors
    u = np.linalg.svd(shares @ weighted)[2][0]
    space, removal = embed(corpus, "doc-sif", words).space, np.eye(3) - np.outer(u, u)
    np.testing.assert_allclose(space.vectors, shares @ weighted @ removal, atol=1e-6)
    new = embed(corpus, "doc-sif", words).embed(["cat"])
    np.testing.assert_allclose(new[0], weighted[1] @ removal, atol=1e-6)


def test_tfidf_equals_scikit_learns():
    peer = TfidfVectorizer(analyzer=COSTS.tokeniser, sublinear_tf=True, vocabulary=COSTS.words)
    expected = peer.fit_transform(COSTS.texts.to_pylist()).toarray()
    np.testing.assert_allclose(
        as_dense(build_space(COSTS, "doc-tfidf").vectors), expected, atol=1e-6
    )


@pytest.mark.parametrize("method", STATIC)
def test_a_text_finds_itself_and_its_words_add_up_to_the_cosine(method):
    fitted, text = collection(COSTS, method), COSTS.texts[9].as_py()
    best, second = search(fitted, text, 2)
    assert (best.document, best.cosine) == (9, pytest.approx(1))
    asked = unit_rows(as_dense(fitted.embed([text])))[0]
    assert fitted.word_shares(second.document, asked)[1].sum() == pytest.approx(second.cosine, 1e-4)
    assert search(fitted, "zzqx") == []


def test_word_vectors_find_what_keywords_cannot():
    assert search(collection(COSTS, "doc-tfidf"), "lodging") == []
    carriers = search(collection(COSTS, "doc-sif"), "lodging")[0].carriers
    assert {"hotel", "accommodation"} & set(carriers)


def test_other_languages_get_vectors_of_their_own():
    corpus = from_texts(["кошка пьёт молоко", "собака пьёт воду", "поезд идёт быстро"] * 3)
    assert build_space(corpus, "doc-sif").unit.any(axis=1).all()


@pytest.mark.parametrize("method", STATIC)
def test_a_new_text_is_placed_alone_as_it_is_among_others(method):
    fitted = collection(COSTS, method)
    texts = [*COSTS.texts.to_pylist()[:12], "red wine", "", "zzqx pump"]
    together = as_dense(fitted.embed(texts))
    alone = np.vstack([as_dense(fitted.embed([text])) for text in texts])
    np.testing.assert_allclose(alone, together, atol=1e-6)
    np.testing.assert_allclose(together[:12], fitted.space.dense(np.arange(12)), atol=1e-6)


def test_cased_and_tagged_word_vectors_are_found_as_queries_find_them():
    cased = Space(["Paris", "France", "Apple", "apple", "pie"], np.eye(5, dtype="f"))
    fitted = embed(from_texts(["Paris France", "paris", "Apple", "apple Pie"]), "doc-mean", cased)
    expected = [[0.5, 0.5, 0, 0, 0], [1, 0, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0.5, 0.5]]
    assert fitted.space.vectors.tolist() == expected
    assert [(each.document, each.carriers) for each in search(fitted, "FRANCE")] == [
        (0, ["France"])
    ]
    tagged = Space(["owl_NOUN", "fly_VERB"], np.eye(2, dtype="f"))
    assert embed(from_texts(["Owl"]), "doc-mean", tagged).space.vectors.tolist() == [[1, 0]]


def test_every_way_to_one_sif_space_gives_one_id():
    ids = {
        build_space(COSTS, "doc-sif").id,
        embed(COSTS, "doc-sif").space.id,
        embed(COSTS, "doc-sif", SHOWCASE).space.id,
        lx.embed(lx.sample("costs"), "SIF", lx.showcase()).id,
    }
    assert len(ids) == 1
    other = Space(SHOWCASE.labels, SHOWCASE.vectors[:, :5].copy())
    space = embed(COSTS, "doc-sif", other).space
    assert space.id not in ids and space.parents == {"words": other.id}
    assert space.documents.tolist() == list(range(len(COSTS)))


def test_the_api_searches_and_names_what_is_wrong():
    corpus = lx.from_texts(["red wine", "pump repair", "Pump repair!"])
    documents = lx.embed(corpus, "tfidf")
    found = documents.search("wine").table
    assert found[["row", "carried by", "text"]].values.tolist() == [[1, "wine", "red wine"]]
    assert found["cosine"][0] == pytest.approx(0.5**0.5)
    assert documents.search("zzqx").summary == "It does not know “zzqx”, so nothing matches."
    assert documents.duplicates().table["row"].tolist() == [2, 3]
    for call, cause in [
        (lambda: lx.embed(corpus, "bert"), "one of tfidf, lsa, mean, sif, minilm"),
        (lambda: lx.embed(corpus, "lsa", lx.showcase()), "uses no word vectors"),
        (lambda: lx.embed(corpus, "sif", documents), "dense word vectors"),
        (lambda: lx.embed(corpus, "sif", dim=3), "no setting dim"),
        (lambda: lx.embed(corpus, np.ones((2, 4))), "one row of numbers for each"),
        (lambda: lx.embed(corpus, [[1], [np.nan], [2]]), "Vector 2 holds a missing"),
        (lambda: lx.showcase().search("wine"), "space of words"),
    ]:
        with pytest.raises(lx.Refusal, match=cause):
            call()


def test_brought_vectors_serve_wherever_no_new_text_is_needed():
    documents = lx.embed(lx.from_texts(["a", "b", "c"]), [[1, 0], [0, 1], [2, 0.1]])
    assert documents.duplicates().table["text"].tolist() == ["a", "c"]
    with pytest.raises(lx.Refusal, match="made elsewhere"):
        documents.search("a")


def test_near_duplicates():
    texts = ["a b c d e f", "x y", "A b c d e f!", "q", "a b c d e f g", "y x", "?"]
    alike = nearest_documents(build_space(from_texts(texts), "doc-tfidf"))
    found = near_duplicates(alike, 0.8)
    assert (found.rows.tolist(), found.groups.tolist()) == ([0, 2, 4, 1, 5], [1, 1, 1, 2, 2])
    assert near_duplicates(alike, 1.0).rows.tolist() == [0, 2, 1, 5]


def test_without_minilm_it_is_refused_and_the_exhibits_show_their_static_half(tmp_path):
    with pytest.raises(Refusal, match="not on this computer"):
        build_space(COSTS, "doc-minilm")
    with pytest.raises(Refusal, match="folder needs"):
        minilm_files.install(tmp_path)
    facts = contextual.word_order().facts
    assert facts["bag cosine"] == facts["mean cosine"] == 1


def test_minilm_equals_its_network_run_on_one_text_at_a_time(minilm):
    texts = COSTS.texts.to_pylist()[:40]
    alone = unit_rows(np.array([encoder().in_context(text)[1].mean(axis=0) for text in texts]))
    assert (encoder().embed(texts) * alone).sum(axis=1).min() > 0.999999
    assert "flight" in search(collection(COSTS, "doc-minilm"), "a journey by plane")[0].carriers


def test_a_texts_minilm_vector_depends_on_that_text_alone(minilm):
    texts = ["pump repair", "red wine", *COSTS.texts.to_pylist()[:60], "Tax is due. " * 200]
    alone = np.vstack([encoder().embed([text]) for text in texts])
    np.testing.assert_array_equal(encoder().embed(texts), alone)
    np.testing.assert_array_equal(encoder().embed(texts[::-1]), alone[::-1])


def test_the_rearranged_network_equals_the_files_own(minilm):
    import onnxruntime

    model = encoder()
    session = onnxruntime.InferenceSession(model.network)
    for text in COSTS.texts.to_pylist()[:20]:
        ids = np.array([[101, *model.pieces([text])[0], 102]])
        feed = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        expected = unit_rows(session.run(None, feed)[0].mean(axis=1))[0]
        assert model.embed([text])[0] @ expected > 0.99


def test_minilm_from_a_folder_is_tied_to_its_files(minilm_folder, tmp_path):
    folder = shutil.copytree(minilm_folder, tmp_path / "model")
    corpus = lx.from_texts(["a flight to Rome", "steel pipes"])
    documents = lx.embed(corpus, folder)
    assert documents.search("plane").table["text"][0] == "a flight to Rome"
    with (folder / minilm_files.TOKENISER).open("a") as file:
        file.write("\n")
    assert lx.embed(corpus, folder).id != documents.id
    with pytest.raises(lx.Refusal, match="not the ones"):
        documents.search("plane")


def test_minilm_reads_to_the_end_of_a_long_text(minilm):
    start = "The committee met again. " * 120
    cats, taxes, asked = encoder().embed(
        [start + "Cats purr. " * 90, start + "Tax is due. " * 90, "kitten"]
    )
    assert cats @ asked > taxes @ asked + 0.1 and not encoder().embed(["", "?!"]).any()


def test_minilm_sees_context_and_order(minilm):
    senses = contextual.two_senses().facts
    assert senses["cosine"] < 0.95 and senses["most like the first"] == ["what a fine meal"]
    assert contextual.word_order().facts["told apart"] is True
    pieces, weights = encoder().attention("she paid the fine")
    assert pieces[1:-1] == ["she", "paid", "the", "fine"] and weights.shape == (6, 12, 6, 6)
    np.testing.assert_allclose(weights.sum(axis=-1), 1, atol=1e-5)
