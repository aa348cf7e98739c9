from types import SimpleNamespace

import pytest

import lexiscope as lx
from lexiscope.pages.shared.adding import uploads
from tests.corpus_files import workbook
from tests.pages.harness import Screen


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_the_preview_saves_what_python_reads_with_the_same_choices(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXISCOPE_HOME", str(tmp_path / "home"))
    path = tmp_path / "Dr. Alice vol. 1.xlsx"
    may = [["id", "text"], [1, "the longest answer of them all, by a long way"]]
    path.write_bytes(workbook(May=may, June=[["June"], ["who", "text"], ["Al", "an owl"]]))
    screen = Screen("corpus", tab="Add your text")
    labelled(screen.app.text_input, "Or a file or folder on this computer").set_value(str(path))
    labelled(screen.app.button, "Read this path").click()
    assert labelled(screen.run().app.selectbox, "Sheet").value == "May"

    labelled(screen.app.selectbox, "Sheet").set_value("June")
    assert labelled(screen.run().app.number_input, "Header row").value == 2
    labelled(screen.app.selectbox, "Text column").set_value("who")
    labelled(screen.run().app.button, "Save corpus").click()
    assert not screen.run().crashes
    saved = lx.Workspace().corpora["Dr. Alice vol. 1"]
    assert saved.id == lx.read(path, "who", sheet="June").id
    assert (saved.texts, saved.rows) == (["Al"], [3])


@pytest.mark.parametrize("context", [None, SimpleNamespace(uploaded_file_mgr=object())])
def test_an_upload_outlives_a_change_in_streamlit(context, monkeypatch):
    closed = []
    monkeypatch.setattr(uploads, "get_script_run_ctx", lambda: context)
    uploads._release([SimpleNamespace(close=lambda: closed.append(True))])
    assert closed


def test_the_choices_outlast_a_refresh_but_not_the_files(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXISCOPE_HOME", str(tmp_path / "home"))
    path = tmp_path / "survey.csv"
    path.write_text("when,who,text\n01/02/2024,Al,the owl flew\n02/01/2024,Bo,the owl slept\n")

    def give(screen):
        labelled(screen.app.text_input, "Or a file or folder on this computer").set_value(str(path))
        labelled(screen.app.button, "Read this path").click()
        return screen.run()

    screen = give(Screen("corpus", tab="Add your text"))
    labelled(screen.app.selectbox, "Text column").set_value("who")
    labelled(screen.run().app.selectbox, "Dates").set_value("day-first")
    labelled(screen.run().app.text_input, "Name").set_value("People")
    screen.run()

    refreshed = Screen("corpus", tab="Add your text")
    labelled(refreshed.app.button, "Save corpus").click()
    assert not refreshed.run().crashes
    assert lx.Workspace().corpora["People"].id == lx.read(path, "who", dates="day-first").id
    again = give(Screen("corpus", tab="Add your text"))
    assert labelled(again.app.selectbox, "Text column").value == "text"
