"""One real corpus through the pages, the commands and Python gives the same results."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.commands.main import main
from lexiscope.engine.corpus.samples import gensim_data
from lexiscope.engine.paths import ASSETS
from tests.browser.driver import Server, Tab


def test_pages_commands_and_python_agree(browser, home, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copy(gensim_data("lee_background.cor"), "Stories.txt")
    shutil.copy(ASSETS / "samples" / "cost-lines.csv", "Costs.csv")

    with Server(home) as server:
        tab = Tab(browser, server.url)
        page = tab.open("corpus")
        tab.upload(tmp_path / "Stories.txt")
        tab.press("Save corpus")
        tab.go("Train")
        tab.press("Train")
        page.get_by_text("Stories, skip-gram").or_(page.get_by_text("Saved")).first.wait_for()
        tab.open("compare?word=police")
        listed = pd.read_csv(tab.download("CSV")).query("space == 'Stories, skip-gram'")
        tab.open("map?tab=Export")
        mapped = pd.read_csv(tab.download("CSV"), keep_default_na=False)
        tab.open("corpus")
        tab.upload(tmp_path / "Costs.csv")
        tab.press("Save corpus")
        tab.open("documents?tab=Categorise+from+examples")
        categorised = pd.read_csv(tab.download("CSV"), keep_default_na=False)
        tab.context.close()

    space = lx.train(lx.read("Stories.txt"))
    assert main(["train", "Stories.txt", "--out", "vectors.bin"]) == 0
    saved = lx.Workspace().models["Stories, skip-gram"]
    assert saved.id == space.id
    assert np.array_equal(saved.vectors, space.vectors)
    assert np.array_equal(lx.load("vectors.bin").vectors, space.vectors)

    capsys.readouterr()
    main(["neighbors", "vectors.bin", "police", "--space", "vectors", "--top", "7", "--json"])
    near = space.neighbors("police", 7)
    for other in (listed, pd.DataFrame(json.loads(capsys.readouterr().out))):
        assert other["word"].tolist() == near["word"].tolist()
        assert other["cosine"].tolist() == pytest.approx(near["cosine"].tolist())

    main(["map", "vectors.bin", "--clusters", "kmeans", "--out", "map.csv"])
    points = space.map("umap", clusters="kmeans").table
    for other in (mapped, pd.read_csv("map.csv", keep_default_na=False)):
        assert np.allclose(other[["x", "y"]], points[["x", "y"]], atol=1e-4)
        assert other["cluster"].tolist() == points["cluster"].tolist()

    costs = pd.read_csv("Costs.csv")
    unlabelled = costs["category"].isna()
    costs[~unlabelled].to_csv("labelled.csv", index=False)
    costs[unlabelled].to_csv("new.csv", index=False)
    main(["classify", "labelled.csv", "new.csv", "--label-column", "category", "--out", "out.csv"])
    predicted = lx.categorise(lx.read("Costs.csv")).table["predicted"]
    assert categorised["predicted"].tolist() == predicted.tolist()
    by_command = pd.read_csv("out.csv", keep_default_na=False)
    assert by_command["predicted"].tolist() == predicted[unlabelled].tolist()
