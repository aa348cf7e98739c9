import pytest

from lexiscope.engine.lessons.course import Course
from lexiscope.engine.lessons.lesson import all_lessons
from lexiscope.engine.workspace.store import Workspace

LESSON = """
title = "Homes"
[[step]]
title = "<b>Near</b>"
text = "**Bold** <script>alert(1)</script>"
show = "features"
input.table = "home area rooms floors; flat 60 1 1; cottage 65 4 3; loft 90 1 1; villa 240 5 3"
input.scale = "none"
question.ask = "Which is nearest?"
question.change = { scale = "z-score" }
question.fact = "nearest"
question.choices = ["cottage", "loft", "villa"]
[[step]]
title = "Size"
text = 'Count: $\\frac{9}{3}$.'
notes = "For the speaker alone."
show = "features"
input.table = "home area rooms floors; flat 60 1 1; cottage 65 4 3; loft 90 1 1; villa 240 5 3"
question.ask = "How many numbers?"
question.fact = "size"
"""


@pytest.fixture
def course(home, monkeypatch):
    """A shared app with a lesson whose answers are loft and 3."""
    monkeypatch.setenv("LEXISCOPE_SHARE", "1")
    (Workspace(home).open().folder("lessons") / "homes.toml").write_text(LESSON)
    return Course(all_lessons()[0])
