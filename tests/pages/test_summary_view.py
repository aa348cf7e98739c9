"""The summary on the Documents page."""

import lexiscope as lx
from tests.pages.harness import Screen
from tests.pages.test_reports import check
from tests.topics import BIRDS, FRUIT, TOOLS, sentences


def test_the_summary_follows_the_address_and_its_python_repeats_it(tmp_path):
    texts = sentences(FRUIT, TOOLS, BIRDS, count=20)
    rows = [f"2024-0{1 + row % 3}-15,shop {row % 2},{text}" for row, text in enumerate(texts)]
    (tmp_path / "sheet.csv").write_text("\n".join(["day,shop,text", *rows]))
    corpus = lx.read(tmp_path / "sheet.csv")
    lx.Workspace().save(corpus, "Sheet")
    place = {"corpus": corpus.id, "tab": "Themes", "themes": "Summary"}

    screen = Screen("documents", **place)
    assert screen.address["cross"] == "day" and "Cross-table" in screen.shown("figure")
    assert len(screen.shown("table")["Typical quotes"]) == 9 and check(screen)

    plain = Screen("documents", **place, cross="", quotes="1")
    assert "Cross-table" not in plain.shown("figure")
    assert len(plain.shown("table")["Typical quotes"]) == 3 and check(plain)
