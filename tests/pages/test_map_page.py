"""Names, picks and selections on Map and Groups, and those that the first release stored."""

import html
import re
import shlex
import shutil

import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.commands.main import main
from lexiscope.engine.paths import ROOT
from lexiscope.engine.workspace.decisions.groupings import EarlierNames, NamedGrouping, Selection
from lexiscope.engine.workspace.importing import import_workspace
from lexiscope.engine.workspace.memory import remembered
from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.pages.shared.maps import panel
from lexiscope.pages.shared.maps.picks import Pick, keep_pick
from tests.pages.harness import Screen
from tests.pages.test_reports import check

FIRST_RELEASE = ROOT / "tests" / "data" / "made-in-format-1"


def click(screen, pick, monkeypatch):
    """Make a pick on the map, as its component would."""
    with monkeypatch.context() as patch:
        patch.setattr(panel, "kept_pick", lambda shown: keep_pick(shown, pick) or pick)
        screen.run()
    return screen.run()


def rename(screen, name, monkeypatch):
    click(screen, Pick(cluster=0), monkeypatch)
    box = next(box for box in screen.app.text_input if box.label == "Cluster name")
    box.set_value(name)
    return screen.run()


def names(screen):
    assert not screen.crashes
    return screen.shown("table")["Clusters"]["Name"].tolist()


def groupings():
    return Person(OWNER).workspace.decisions(NamedGrouping)


def test_a_name_belongs_to_its_members_whatever_k_was_typed(addresses, monkeypatch):
    start = addresses["documents"]
    suggested = rename(Screen("map", **start), "Mine", monkeypatch)
    assert names(suggested)[0] == "Mine" and check(suggested)
    remembered.cache_clear()
    assert names(Screen("map", **start, k=str(len(names(suggested)))))[0] == "Mine"
    assert names(rename(suggested, " ", monkeypatch))[0] not in ("Mine", "")
    assert not groupings()


def test_a_name_box_that_the_browser_draws_afresh_starts_with_the_name(addresses, monkeypatch):
    screen = rename(Screen("map", **addresses["documents"]), "Mine", monkeypatch).run()
    box = next(box for box in screen.app.text_input if box.label == "Cluster name")
    assert box.proto.default == "Mine"


def test_a_named_grouping_is_listed_and_reopens_on_map(addresses, monkeypatch):
    start = addresses["documents"]
    named = rename(Screen("map", **start, k="6"), "Sixth", monkeypatch)
    (record,) = groupings()
    screen = Screen("map", **start)
    assert "Sixth" not in names(screen)
    assert "Sixth (6 clusters)" in screen.app.selectbox("grouping").options
    reopened = Screen("map", **start, grouping=record.id)
    assert names(reopened) == names(named) and check(reopened)
    gone = Screen("map", **start, grouping="deleted")
    assert gone.problems and not gone.shown("figure")


def test_a_named_groupings_report_repeats_in_an_empty_folder(addresses, monkeypatch, tmp_path):
    start = addresses["dense"] | {"projection": "pca"}
    rename(Screen("map", **start, k="4"), "Mine", monkeypatch)
    (record,) = groupings()
    screen = Screen("map", **start, grouping=record.id)
    page = screen.report.to_html(Person(OWNER)).partition("<h2>To repeat it</h2>")[2]
    code, saving, command = map(html.unescape, re.findall("<pre.*?>(.*?)</pre>", page, re.S))
    monkeypatch.chdir(tmp_path)
    variables = {}
    exec(code, variables)
    assert not (tmp_path / "vectors.bin").exists()
    exec(saving, {})
    assert main(shlex.split(command)[1:]) == 0
    columns = ["word", "x", "y", "cluster"]
    again, shown = pd.read_csv("map.csv"), variables["point_map"].table
    pd.testing.assert_frame_equal(again[columns], shown[columns], check_dtype=False, atol=1e-4)


def test_no_command_is_offered_for_a_sparse_space(addresses):
    report = Screen("map", **addresses["sparse"], projection="pca").report
    assert report.snippet.results and not report.commands and not report.vector_files


@pytest.mark.parametrize("space", ["dense", "documents"])
@pytest.mark.parametrize("pick", [Pick(row=3), Pick(cluster=1), Pick(rows=[1, 4, 5])])
def test_a_pick_is_in_the_address_and_the_report(addresses, monkeypatch, space, pick):
    screen = click(Screen("map", **addresses[space]), pick, monkeypatch)
    again = Screen("map", **screen.address)
    name = "Map most typical" if pick.row is None else "Map neighbours"
    pd.testing.assert_frame_equal(again.shown("table")[name], screen.shown("table")[name])
    assert check(again)


def test_a_selection_that_is_gone_has_no_stand_in(addresses, monkeypatch):
    screen = click(Screen("map", **addresses["dense"]), Pick(rows=[1, 4, 5]), monkeypatch)
    next(button for button in screen.app.button if button.label == "Map only these").click()
    assert screen.run().shown("table")["Clusters"]["Size"].sum() == 3
    workspace = Person(OWNER).workspace
    workspace.withdraw(workspace.decisions(Selection)[0])
    gone = Screen("map", **screen.address).run()
    assert "is not here" in gone.problems[0] and not gone.shown("figure")


def test_the_tree_of_many_points_is_drawn(addresses):
    screen = Screen("map", **addresses["documents"], clusters="Hierarchical", k="4", tab="Tree")
    assert "Dendrogram of clusters" in screen.shown("figure") and check(screen)


def test_homes_sum_has_only_common_words_and_is_in_the_report(addresses):
    screen = Screen("home")
    words = screen.shown("table")["The sum"]["word"].tolist()
    assert words[0] == "queen" and set(words) <= set(lx.showcase().labels[:10_000])
    assert check(screen)


def open_folder(home):
    shutil.copytree(FIRST_RELEASE / "workspace", home)


def open_export(home):
    import_workspace(Person(OWNER), FIRST_RELEASE / "export.zip")


@pytest.mark.parametrize("opened", [open_folder, pytest.param(open_export, marks=pytest.mark.slow)])
def test_the_first_releases_names_and_selections_come_back(home, opened):
    opened(home)
    workspace = Person(OWNER).workspace
    earlier = sorted(each.names[0] for each in workspace.decisions(EarlierNames))
    (model,) = workspace.entries("models")
    showcase = Screen("map", space="showcase")
    assert names(showcase)[0] in earlier
    Screen("map", space=model.id)
    assert names(Screen("map", space="doc-tfidf", corpus="costs"))[0] in earlier
    assert sorted(record.names[0] for record in groupings()) == earlier and len(earlier) == 4
    assert sorted(len(record.members) for record in groupings())[:2] == [3, 6]
    assert not workspace.decisions(EarlierNames)
    for selection in workspace.decisions(Selection):
        space = model.id if selection.space_id == model.id else "showcase"
        screen = Screen("map", space=space, only=selection.name, projection="PCA")
        assert screen.shown("table")["Clusters"]["Size"].sum() >= 0.99 * len(selection.rows)
