"""Each pretrained model's answers, against those of the libraries that it was published for."""

import shutil

import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer, pipeline

import lexiscope as lx
from lexiscope.engine.flows.embedding import embed
from lexiscope.engine.lessons.answers import is_right
from lexiscope.engine.lessons.lesson import read_lesson
from lexiscope.engine.paths import ASSETS
from lexiscope.engine.spaces.documents.method import document_methods
from lexiscope.engine.spaces.space import unit_rows
from lexiscope.engine.spaces.transformers.getting import get_model
from lexiscope.engine.spaces.transformers.minilm import encoder
from lexiscope.engine.spaces.transformers.model_folders import BERT, GPT2, MULTILINGUAL, folder_of

pytestmark = pytest.mark.slow
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = ["Der Hund bellt.", "Die Steuern steigen im nächsten Jahr kräftig.", "犬が吠える", "tax"]


def downloaded(model):
    lx.download(model)
    return str(folder_of(model))


def test_the_multilingual_model_gives_the_librarys_vectors_whatever_the_batch():
    documents = lx.embed(lx.from_texts(TEXTS), "paraphrase-multilingual-MiniLM-L12-v2")
    expected = SentenceTransformer(downloaded(MULTILINGUAL)).encode(TEXTS)
    np.testing.assert_allclose(documents.vectors, unit_rows(expected), atol=1e-5)
    alone = np.vstack([documents.place(text) for text in TEXTS])
    np.testing.assert_allclose(documents.vectors, alone, atol=1e-5)
    assert set(documents.search("a barking dog", 2).table["text"]) == {TEXTS[0], TEXTS[2]}
    assert not documents.place(["", "?!"]).any()


def test_an_encoder_reads_to_the_end_of_a_long_text():
    start = "Der Ausschuss tagte erneut. " * 30
    texts = [start + "Katzen schnurren. " * 30, start + "Steuern steigen. " * 30]
    documents = lx.embed(lx.from_texts(texts), "multilingual")
    cats, taxes = documents.vectors @ documents.place("kitten")[0]
    assert cats > taxes + 0.1


def test_german_is_categorised_with_the_multilingual_model_once_it_is_here():
    lx.download("multilingual")
    animals = ["Der Hund bellt laut", "Die Katze schläft gern", "Ein Pferd frisst das Heu"]
    money = ["Die Steuern steigen wieder", "Der Kredit ist zu teuer", "Wir zahlen die Zinsen"]
    texts = [*animals, *money, "Welpen und Kätzchen", "Darlehen und Gebühren"]
    labels = {"label": ["Tier"] * 3 + ["Geld"] * 3 + [""] * 2}
    corpus = lx.from_texts(texts, metadata=labels, language="de")
    result = lx.categorise(corpus, label_column="label")
    assert result.settings["model"] == "multilingual"
    assert result.table["predicted"][-2:].tolist() == ["Tier", "Geld"]


def test_any_encoder_serves_by_name_by_folder_and_on_the_pages(tmp_path):
    corpus = lx.from_texts(["a flight to Rome", "steel pipes"])
    by_name = lx.embed(corpus, MINILM)
    folder = shutil.copytree(folder_of(MINILM), tmp_path / "my model")
    by_folder = lx.embed(corpus, folder)
    np.testing.assert_allclose(by_folder.vectors, by_name.vectors, atol=1e-6)
    assert by_folder.search("plane").table["text"][0] == "a flight to Rome"

    get_model("local/mine", str(folder))
    [key] = [key for key, method in document_methods().items() if method.name == "local/mine"]
    collection = embed(corpus._corpus, key)
    assert collection.method.title == "local/mine"
    np.testing.assert_allclose(collection.space.vectors, by_name.vectors, atol=1e-6)

    (folder / "model.safetensors").write_bytes(b"damaged")
    with pytest.raises(lx.Refusal, match="not the ones"):
        by_folder.search("plane")
    with pytest.raises(lx.Refusal, match="could not be loaded"):
        lx.embed(corpus, folder)


def test_minilms_layers_and_attention_are_the_full_precision_models():
    folder = downloaded(MINILM)
    sentence = "she paid the unpayable fine at last"
    inputs = AutoTokenizer.from_pretrained(folder)(sentence, return_tensors="pt")
    network = AutoModel.from_pretrained(folder, attn_implementation="eager")
    with torch.inference_mode():
        output = network(**inputs, output_hidden_states=True, output_attentions=True)
    result = lx.attention(sentence)
    assert np.abs(result.weights - torch.cat(output.attentions).numpy()).mean() < 0.01

    own = slice(4, result.pieces.index("fine"))
    assert own.stop - own.start > 1
    expected = torch.cat(output.hidden_states)[:, own].mean(dim=1).numpy()
    found = encoder().layer_by_layer([("she paid the ", "unpayable", " fine at last")])[:, 0]
    assert (unit_rows(found) * unit_rows(expected)).sum(axis=1).min() > 0.97


def test_the_next_token_and_greedy_text_are_the_librarys():
    folder = downloaded(GPT2)
    tokeniser = AutoTokenizer.from_pretrained(folder)
    network = AutoModelForCausalLM.from_pretrained(folder)
    inputs = tokeniser("The cat sat on the", return_tensors="pt")
    with torch.inference_mode():
        chances, tokens = (network(**inputs).logits[0, -1] / 0.7).softmax(0).topk(8)
        greedy = network.generate(**inputs, max_new_tokens=8, do_sample=False)[0]
    table = lx.next_token("The cat sat on the ", temperature=0.7, length=0).table
    assert table["token"].tolist() == [tokeniser.decode(token).strip() for token in tokens]
    np.testing.assert_allclose(table["probability"], chances, rtol=1e-3)
    assert lx.next_token("The cat sat on the", 0, length=8).summary == tokeniser.decode(greedy)

    drawn = [lx.next_token("Once", seed=seed, length=6).continuation for seed in (1, 1, 2)]
    assert drawn[0] == drawn[1] != drawn[2]
    assert len(lx.next_token("", length=0).table) == 8
    with pytest.raises(lx.Refusal, match="400 tokens at most"):
        lx.next_token("word " * 500)

    rows = network.get_input_embeddings().weight.detach().numpy()
    king, queen = (rows[tokeniser.encode(word)[0]] for word in (" king", " queen"))
    space = lx.token_table("distilgpt2")
    np.testing.assert_allclose(space["king"] - space["queen"], king - queen, atol=1e-6)
    for question in (
        "man woman king queen",
        "good best smart smartest",
        "china beijing russia Moscow",
    ):
        *asked, answer = question.split()
        assert space.analogy(*asked)["word"][0] == answer


def test_a_blank_is_filled_as_the_library_fills_it():
    expected = pipeline("fill-mask", downloaded(BERT))("The capital of Italy is [MASK].", top_k=8)
    table = lx.fill_blank("The capital of Italy is ___").table
    assert table["token"].tolist() == [guess["token_str"] for guess in expected]
    np.testing.assert_allclose(
        table["probability"], [each["score"] for each in expected], rtol=1e-3
    )


@pytest.mark.parametrize("lesson", ["11-limits", "15-attention", "16-bert", "17-generation"])
def test_with_their_models_the_lessons_have_every_answer(lesson):
    for model in ("minilm", "distilgpt2", "distilbert"):
        lx.download(model)
    for step in read_lesson(ASSETS / "lessons" / f"{lesson}.toml").steps:
        assert not step.outcome({}).wants_model
        answer = step.answer(step.question, {})
        assert not isinstance(answer, lx.Refusal)
        right = [choice for choice in step.question.choices if is_right(choice, answer)]
        assert len(right) == bool(step.question.choices), step.title
