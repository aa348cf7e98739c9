import pyarrow as pa
import pytest

from lexiscope.engine.corpus.detection import detect_language

GERMAN = "Der Mann hat keine Zeit, weil er noch in die Stadt fahren muss."
ENGLISH = "The owl flew over the barn, and then it slept for the rest of the day."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (GERMAN, "de"),
        (ENGLISH, "en"),
        ("L’histoire de l'homme est une histoire qu'il raconte.", "fr"),
        ("L'amore dell'arte è un'arte, e l'arte è amore.", "it"),
        ("El trabajo de los niños no es para todos.", "es"),
        ("Он сказал, что жизнь в этом городе была очень хорошей.", "ru"),
        ("Dün akşam kardeşim ile bir dükkana gittik ama çok kalabalıktı.", "tr"),
        ("今日は天気がいいですね。", "ja"),
        ("我喜欢猫，今天天气很好。", "zh"),
        (f"<div class='a'>{GERMAN}</div> https://example.org/the/of/and/to", "de"),
    ],
)
def test_a_sentence_is_enough(text, language):
    assert detect_language([text.encode()]) == language


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a cat",
        "12 34 !!",
        "seattle seahawks jerseys seattle seahawks highlights denver broncos jerseys",
        "apple banana mango papaya kiwi orange lemon",
        "concrete slab 200mm rebar formwork HVAC duct",
        "Los Angeles, Las Vegas, El Paso",
        "one two three " * 99,
        "w1 w2 w3 aa bb cc dd ee ff gg " * 9,
    ],
)
def test_short_or_odd_text_proposes_nothing(text):
    assert detect_language([text.encode()]) is None


def test_most_of_the_text_decides_wherever_it_stands():
    column = pa.chunked_array([[ENGLISH] * 100, [GERMAN, None] * 900])
    assert detect_language([ENGLISH.encode(), column]) == "de"
    assert detect_language([column.chunk(0)[50:]]) == "en"
    assert detect_language([]) is None
