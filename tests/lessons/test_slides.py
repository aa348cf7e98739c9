"""Steps of text and pictures, speaker's notes and handouts."""

import base64
import json
from pathlib import Path

import pytest
from lxml import html

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.answers import is_right
from lexiscope.engine.lessons.handout import handout
from lexiscope.engine.lessons.lesson import read_lesson
from tests.lessons.test_lessons import OWN, SHIPPED

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script><circle r="9"/></svg>'
SLIDES = rf"""{OWN}
[[step]]
title = "Words alone"
text = "A **half** is $\frac{{1}}{{2}} \times 1 < 2$. <script>alert(2)</script>"
notes = "Pause here."

[[step]]
title = "A picture"
text = "Look."
picture = "dot.svg"
"""
# As they were written for the first release.
OLD_FILES = sorted((Path(__file__).parents[1] / "data" / "lessons").glob("*.toml"))


def write_slides(folder, text=SLIDES):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "dot.svg").write_text(SVG)
    (folder / "own.toml").write_text(text, "utf-8")
    return folder / "own.toml"


def test_a_step_may_be_text_or_a_picture_and_latex_keeps_its_backslashes(tmp_path):
    _, words, picture = read_lesson(write_slides(tmp_path)).steps
    assert (words.exhibit, words.picture, words.notes) == (None, None, "Pause here.")
    assert r"$\frac{1}{2} \times 1 < 2$" in words.text
    kind, data = picture.picture.address().split(",")
    assert kind == "data:image/svg+xml;base64" and base64.b64decode(data).decode() == SVG


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../private.svg", "outside"),
        ("{outside}", "outside"),
        ("link.svg", "outside"),
        ("own.toml", "not a picture"),
        ("gone.png", "not in the lesson's folder"),
    ],
)
def test_a_picture_comes_only_from_the_lessons_folder(tmp_path, name, cause):
    outside = tmp_path / "private.svg"
    outside.write_text(SVG)
    text = SLIDES.replace("dot.svg", name.format(outside=outside.as_posix()))
    path = write_slides(tmp_path / "lessons", text)
    if name == "link.svg":
        (path.parent / name).symlink_to(outside)
    with pytest.raises(Refusal, match=f"own.toml: .*{cause}"):
        read_lesson(path)


def test_a_handout_holds_everything_but_the_notes(tmp_path):
    lesson = read_lesson(write_slides(tmp_path))
    page = html.fromstring(handout(lesson).decode())
    assert [script.get("nonce") is not None for script in page.iter("script")] == [True, True]
    assert [source[:5] for source in page.xpath("//@src | //@href")] == ["data:"]
    assert len(page.xpath("//mfrac")) == 1 and page.xpath("//strong/text()") == ["half"]
    figures = [json.loads(figure) for figure in page.xpath("//@data-figure")]
    assert len(figures) == 2 and figures[0] != figures[1]
    text = " ".join(page.xpath("//p//text()"))
    assert "And to 3 4?" in text and "Answer: 5" in text and "<script>alert(2)" in text
    assert b"Pause here." not in handout(lesson)
    assert b"Pause here." in handout(lesson, with_notes=True)


def test_a_player_is_a_still_picture_in_a_handout():
    page = html.fromstring(handout(SHIPPED["07-word2vec"]).decode())
    assert "The vectors after training" in page.xpath("//figcaption/text()")
    assert not page.xpath("//body/section/code")  # a formula that could not be set


def test_lesson_files_of_the_first_release_load_and_answer():
    assert OLD_FILES
    for path in OLD_FILES:
        for step in read_lesson(path).steps:
            answer = step.answer(step.question, {})
            choices = step.question.choices
            assert not choices or any(is_right(each, answer, choices) for each in choices)
