import itertools
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial import distance
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from lexiscope.engine.analysis.analogies.solving import solve
from lexiscope.engine.analysis.similarity.measures import cosine, euclidean, scaled
from lexiscope.engine.corpus.samples import SAMPLES, load_sample
from lexiscope.engine.corpus.synthetic import PAIRS
from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.answers import is_right, written
from lexiscope.engine.lessons.catalogue import EXHIBITS, FACTS
from lexiscope.engine.lessons.course import Course, Place
from lexiscope.engine.lessons.exhibit import fields_of
from lexiscope.engine.lessons.lesson import all_lessons, read_lesson
from lexiscope.engine.paths import ASSETS, ROOT, home
from lexiscope.engine.spaces.methods import build_space

SHIPPED = {path.stem: read_lesson(path) for path in sorted(ASSETS.glob("lessons/*.toml"))}
STEPS = {f"{key} {n}": s for key, lesson in SHIPPED.items() for n, s in enumerate(lesson.steps, 1)}
FIRST_USES = {step.exhibit.__name__: step for step in reversed(STEPS.values())}
OWN = """title = "Café"
[[step]]
title = "Distances"
text = "Two points."
show = "two_vectors"
input.a = "0 0"
input.b = "1 1"
question.ask = "And to {b}?"
question.change = { b = "3 4" }
question.fact = "distance"
"""
ODD_TEXTS = ["", "?", "zzqx", "0 0", "a a", "1e308 nan", "<b>x</b> $5 {a}", "a 1 1; b 1 1; b 1 1"]


@pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)
def test_every_step_has_a_picture_and_one_right_choice(step):
    assert step.inputs and step.outcome({}).pictures
    answer = step.answer(step.question, {})
    if isinstance(answer, Refusal):
        assert "is not on this computer" in str(answer)
        return
    right = [choice for choice in step.question.choices if is_right(choice, answer)]
    assert len(right) == bool(step.question.choices)
    assert is_right(written(answer), answer)


@pytest.mark.parametrize("step", FIRST_USES.values(), ids=FIRST_USES)
def test_odd_input_gives_sound_numbers_or_a_refusal(step):
    for name, field in fields_of(step.exhibit).items():
        values = field.choices or [field.kind(end) for end in field.between or ()]
        for value in values or ([True, False] if field.kind is bool else ODD_TEXTS):
            try:
                with np.errstate(all="raise", under="ignore"):
                    facts = step.outcome({name: value}).facts.values()
            except Refusal as refusal:
                assert str(refusal).endswith(".")
            else:
                assert all(np.isfinite(fact) for fact in facts if isinstance(fact, float))


def test_every_exhibit_is_taught_and_documented():
    assert len(SHIPPED) == 18 and set(FIRST_USES) == set(EXHIBITS)
    rows = (ROOT / "docs" / "teaching.md").read_text("utf-8").splitlines()
    for name, step in FIRST_USES.items():
        [row] = [row for row in rows if row.startswith(f"| `{name}` |")]
        assert all(f"`{field}`" in row for field in fields_of(step.exhibit)), name
        assert all(f"`{fact}`" in row for fact in step.outcome({}).facts), name
        assert set(FACTS[step.exhibit]) == set(step.outcome({}).facts), name


def test_the_example_in_the_manual_works(tmp_path):
    manual = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    (tmp_path / "own.toml").write_text(manual.split("```toml")[1].split("```")[0], "utf-8")
    [step] = read_lesson(tmp_path / "own.toml").steps
    assert step.answer(step.question, {}) == 13


def test_an_answer_follows_the_readers_own_input():
    step = SHIPPED["02-distance"].steps[0]
    assert step.answer(step.question, {}) == 10
    assert step.answer(step.question, {"a": "7 9"}) == 1


@pytest.mark.parametrize(
    ("guess", "fact", "right"),
    [
        ("1/3", 0.33333, True),
        ("0,33", 0.33333, True),
        ("0", 0.33333, False),
        ("3,000,000", 3_000_000, True),
        ("2999999", 3_000_000, False),
        ("0.06%", 0.06, True),
        ("−1", -1.0, True),
        ("[0,1]", [0.0, 1.0], True),
        ("1 0", [0.0, 1.0], False),
        ("0", [0.0, 0.0], False),
        ("Fox, brown.", ["brown", "fox"], True),
        ("Yes", True, True),
        ("1", True, False),
        ("nan", 1.5, False),
    ],
)
def test_guesses(guess, fact, right):
    assert is_right(guess, fact) is right


@pytest.mark.parametrize(
    ("encoding", "ending"),
    [
        *itertools.product(["utf-8", "utf-8-sig", "utf-16"], ["\n", "\r\n", "\r"]),
        ("cp1252", "\n"),
        ("cp1252", "\r\n"),
        ("mac-roman", "\r"),
    ],
)
def test_a_lesson_reads_the_same_however_it_was_saved(tmp_path, encoding, ending):
    (tmp_path / "own.toml").write_bytes(OWN.replace("\n", ending).encode(encoding))
    lesson = read_lesson(tmp_path / "own.toml")
    step = lesson.steps[0]
    assert (lesson.title, step.asked(step.question, {})) == ("Café", "And to 3 4?")
    assert step.answer(step.question, {}) == 5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"two_vectors"', '"os.system"', "step 1: There is no exhibit “os.system”.*one_hot"),
        ('input.a = "0 0"', "", "needs the input a"),
        ('input.a = "0 0"', "input.a = [0, 0]", "a must be text"),
        ("input.a", "input.c", "no input “c”.*a, b, measure"),
        ("question.fact", "question.answer", "no key “answer”"),
        ("{b}", "{c}", "no input “c”"),
        ('text = "Two points."', "", "text must be given"),
        ("[[step]]", "[step]", "step must be given as a list"),
        ('"Café"', "“Café”", "line 1.*curly quotes"),
        ("Two points.", r"$\sqrt{2}$", "line 4.*Double each backslash"),
        ('"distance"', '"length"', "step 1: There is no fact “length”.*distance, cosine"),
        ('show = "two_vectors"', "", "need an exhibit"),
        ("show =", 'picture = "a.png"\nshow =', "not both"),
    ],
)
def test_a_faulty_lesson_is_refused_with_its_cause(tmp_path, old, new, cause):
    (tmp_path / "own.toml").write_text(OWN.replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=f"own.toml: .*{cause}"):
        read_lesson(tmp_path / "own.toml")


def test_a_workspace_adds_lessons_and_a_broken_one_stops_no_other(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXISCOPE_HOME", str(tmp_path))
    (home() / "lessons").mkdir()
    for name, text in (("02b-own", OWN), ("01-numbers", OWN), ("broken", "title")):
        (home() / "lessons" / f"{name}.toml").write_text(text, "utf-8")
    lessons, [problem] = all_lessons()
    assert list(lessons)[:3] == ["01-numbers", "02-distance", "02b-own"]
    assert lessons["01-numbers"].title == "Café" and problem.startswith("broken.toml")


def test_a_clicker_goes_through_each_step_and_its_answer():
    course, start = Course(SHIPPED), Place("01-numbers")
    assert course.moved(start, -1) == course.nearest(Place("gone", 7, True)) == start
    assert course.moved(start, 1) == Place("01-numbers", 1, True)
    assert course.moved(start, 2 * len(SHIPPED["01-numbers"].steps)) == Place("02-distance")
    assert course.nearest(Place("02-distance", 99)) == Place("02-distance")


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 999))
def test_scales_and_measures_equal_the_libraries(seed):
    rows = np.random.default_rng(seed).normal(size=(5, 3)) * [1, 100, 1]
    rows[:, 2] = 7
    for how, scaler in (("z-score", StandardScaler()), ("min-max", MinMaxScaler())):
        np.testing.assert_allclose(scaled(rows, how), scaler.fit_transform(rows), atol=1e-9)
    assert euclidean(*rows[:2]) == pytest.approx(distance.euclidean(*rows[:2]))
    assert cosine(*rows[:2]) == pytest.approx(1 - distance.cosine(*rows[:2]))


def test_the_regression_line_and_the_boundary_worked_by_hand():
    line = EXHIBITS["regression"]("0 0; 1 2; 2 1", x=4).facts
    assert line == pytest.approx({"slope": 0.5, "intercept": 0.5, "prediction": 2.5})
    svm = EXHIBITS["boundary"]("a 0 0; a -3 0; b 4 0; b 9 1", "2.1 5").facts
    assert svm == {"side": "b", "margin": pytest.approx(4, abs=0.01), "support vectors": 2}


@pytest.mark.parametrize("seed", [1, 2])
def test_analogies_emerge_from_the_synthetic_corpus_with_default_training(seed):
    assert "ynthetic" in SAMPLES["synthetic"].title
    space = build_space(load_sample("synthetic"), "skipgram", {"seed": seed})
    for pairs in PAIRS.values():
        questions = [[space.index[word] for word in a + b] for a, b in permutations(pairs, 2)]
        assert np.mean([solve(space, a, b, c).rank(d) == 1 for a, b, c, d in questions]) >= 0.9
