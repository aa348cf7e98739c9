"""What the frame around every page says of jobs."""

from lexiscope.engine.workspace.people import OWNER, Person
from tests.pages.harness import Screen


def test_news_of_a_stopped_job_lasts_through_reruns_until_it_is_dismissed():
    screen = Screen("lessons")
    workspace = Person(OWNER).workspace
    (workspace.folder("unfinished") / "stopped.key").write_text("Training Mine")
    for _ in range(2):
        [problem] = screen.run().problems
        assert "Training Mine: the app was stopped before this finished" in problem
    screen.app.button(key="dismiss-Training Mine").click()
    assert screen.run().problems == []
