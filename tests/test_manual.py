"""What the manual shows, run as it is written."""

import re
import shlex
import shutil
import sys
from types import ModuleType

from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.samples import gensim_data
from lexiscope.engine.paths import ASSETS, ROOT
from lexiscope.engine.spaces.methods import METHODS, Listing, build_space
from tests.topics import BIRDS, FRUIT, TOOLS, sentences, topics_are_apart


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


def test_every_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(gensim_data("lee_background.cor"), "novel.txt")
    for name in ("labelled.csv", "new.csv"):
        shutil.copy(ASSETS / "samples" / "cost-lines.csv", name)
    shutil.copy(ASSETS / "samples" / "wbs-dictionary.csv", "wbs.csv")
    lines = "".join(blocks("commands.md", "sh")).splitlines()
    assert [line for line in lines if main(shlex.split(line)[1:])] == [] and len(lines) > 10


def test_adding_a_method(monkeypatch):
    source, line = blocks("architecture.md", "python")
    module = ModuleType("lexiscope.engine.spaces.random_index")
    exec(source, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    [(name, listing)] = eval(f"{{{line}}}", {"Listing": Listing}).items()
    monkeypatch.setitem(METHODS, name, listing)
    assert topics_are_apart(build_space(from_texts(sentences(FRUIT, TOOLS, BIRDS)), name))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), ASSETS / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!https:)([^)]+)", page.read_text("utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), (page.name, link)
            assert not anchor or anchor in anchors(target), (page.name, link)


def test_the_python_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(gensim_data("lee_background.cor"), "novel.txt")
    names = {}
    for source in blocks("python.md", "python") + blocks("../README.md", "python"):
        exec(source, names)
    assert len(names["space"]) > 1000 and (tmp_path / "vectors.bin").exists()
