"""`import lexiscope`: what it claims, what it leaves alone, and what it refuses."""

import os
import subprocess
import sys

import pytest

import lexiscope as lx
from lexiscope.engine.commands.main import main
from lexiscope.engine.paths import ROOT

BESIDE_THE_USERS_OWN = """
import os, sys
before = list(sys.path), os.environ.get("NUMBA_CACHE_DIR")
import lexiscope as lx
assert "numpy" not in sys.modules
import engine, numba
assert engine.MINE
space = lx.train(lx.from_texts(["a b c d"] * 9), "cbow", dim=2, epochs=1)
try:
    space.neighbors("unheard-of")
except lx.Refusal:
    pass
assert (list(sys.path), os.environ.get("NUMBA_CACHE_DIR")) == before
assert numba.config.CACHE_DIR == (before[1] or "")
assert "streamlit" not in sys.modules and "pages" not in sys.modules
"""


def test_it_claims_one_name_and_leaves_the_rest_alone(tmp_path):
    (tmp_path / "engine.py").write_text("MINE = True")
    (tmp_path / "script.py").write_text(BESIDE_THE_USERS_OWN)
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, env=environment, check=True)


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name in set(dir(lx)) - {"Corpus", "Space"}:
        assert f"lx.{name}" in manual and getattr(lx, name).__doc__, name
    for name in dir(lx.Space):
        if not name.startswith("_") and callable(getattr(lx.Space, name)):
            assert f".{name}(" in manual and getattr(lx.Space, name).__doc__, name


def test_the_version_is_the_changelogs_newest(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"lexiscope {lx.__version__}\n"
    headings = (ROOT / "CHANGELOG.md").read_text("utf-8").split("\n## ")
    assert headings[1].startswith(lx.__version__)


def test_loose_arguments_give_the_obvious_result():
    assert len(lx.from_texts("hello world")) == 1
    space = lx.showcase()
    assert space.neighbors("king", metric="Cosine").equals(space.neighbors("king"))
    assert space.clusters("k-means", 3, top=50).table.equals(
        space.clusters("kmeans", 3, top=50).table
    )
    assert len(repr(space)) < 100
    assert space["King"].tolist() == space.vectors[space.labels.index("king")].tolist()


@pytest.mark.parametrize(
    "call",
    [
        lambda space: space.neighbors("king", 0),
        lambda space: space.neighbors("king", 2.5),
        lambda space: space.neighbors("king", metric="manhattan"),
        lambda space: space.neighbors(None),
        lambda space: space.analogy("man", "king", 3),
        lambda space: space.family(["man", "woman"]),
        lambda space: space.map("isomap"),
        lambda space: space.clusters("spectral"),
        lambda space: space.save(3),
        lambda space: space["unheard-of-word"],
        lambda space: lx.train(["some", "texts"]),
        lambda space: lx.train(lx.sample("seattle"), "skipgram", dims=5),
        lambda space: lx.train(lx.sample("seattle"), "skipgram", dim="5"),
        lambda space: lx.embed(space, "sif"),
        lambda space: lx.evaluate("vectors.bin"),
        lambda space: lx.compare(space, "king"),
        lambda space: lx.read("no-such-file.txt"),
        lambda space: lx.load("no-such-file.bin"),
        lambda space: lx.exhibit("analogy", questoin="man king woman"),
        lambda space: lx.Workspace().corpora["Nothing"],
    ],
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(lx.Refusal):
        call(lx.showcase())


@pytest.mark.slow
def test_the_example_notebook_runs_and_shows_its_figures():
    import nbclient
    import nbformat

    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", 4)
    nbclient.execute(notebook, cwd=ROOT, timeout=600)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = [kind for output in outputs for kind in output.get("data", {})]
    assert kinds.count("application/vnd.plotly.v1+json") == 2
    assert kinds.count("text/html") >= 5


def test_honest_mistakes_are_refused_with_a_remedy_that_fits():
    corpus = lx.from_texts(["a b c d"] * 9)
    space = lx.train(corpus, "context")
    for several in (["a", "b"], space["a"], None):
        with pytest.raises(lx.Refusal, match="one word or a row's number"):
            space.neighbors(several)
    with pytest.raises(lx.Refusal, match="words=space"):
        lx.embed(corpus, space)
    with pytest.raises(lx.Refusal, match="without any columns"):
        corpus.field("year")
    with pytest.raises(lx.Refusal, match="no file called Mine"):
        lx.evaluate(space, lists="Mine")
    with pytest.raises(lx.Refusal, match="a space of documents"):
        lx.embed(corpus, "tfidf").neighbors("a")
    with (ROOT / "README.md").open() as file, pytest.raises(lx.Refusal, match="must be a path"):
        lx.read(file)
