"""Every page and tab, and the path from a file to a map."""

import pytest
from gensim.models import KeyedVectors
from playwright.sync_api import expect

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.samples import gensim_data
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.workspace.store import Workspace
from tests.browser.driver import PAGES, Server, Tab

HOSTILE = "<b>x</b> $5 or $9 __init__ ![a](b)"


def problems(page):
    return page.locator(".lx-problem").all_inner_texts()


def open_every_tab(tab):
    """The problems that any tab of this page shows."""
    found = problems(tab.page)
    for title in tab.page.get_by_role("tab").all_inner_texts()[1:]:
        found += problems(tab.press(title, "tab"))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("path", PAGES)
def test_a_page_works_as_the_first_address_of_a_new_server(browser, tmp_path, path):
    with Server(tmp_path / "home") as server:
        tab = Tab(browser, server.url)
        page = tab.open(path)
        expect(page.locator(".main-svg, .lx-ranked li, .lx-player").first).to_be_visible()
        assert problems(page) == []
        tab.context.close()


@pytest.mark.parametrize("path", PAGES[1:-1])
def test_every_tab_opens_on_a_result(tab, path):
    tab.open(path if path == "documents" else f"{path}?corpus=news")
    assert open_every_tab(tab) == []


@pytest.mark.slow
@pytest.mark.parametrize("path", PAGES[1:-1])
def test_a_tiny_corpus_with_markup_in_it_breaks_nothing_and_is_shown_literally(tab, server, path):
    texts = [f"{HOSTILE} one", f"{HOSTILE} two", "1990 2000 war", "war and one"]
    metadata = {HOSTILE: [HOSTILE, HOSTILE, "=1+1", "=1+1"]}
    workspace = Workspace(server.home)
    corpus = workspace.save(from_texts(texts, metadata=metadata), HOSTILE)
    model = workspace.save(build_space(corpus.read(), "skipgram"), HOSTILE)
    page = tab.open(f"{path}?corpus={corpus.id}&space={model.id}")
    for title in [None, *page.get_by_role("tab").all_inner_texts()[1:]]:
        if title:
            tab.press(title, "tab")
        assert (
            page.locator(
                "b:text-is('x'):not(.lx-tokens *), img[src$='b'], strong:text-is('init')"
            ).count()
            == 0
        )


def test_from_an_uploaded_corpus_to_neighbours_an_analogy_and_a_map(browser, tmp_path):
    with Server(tmp_path / "home") as server:
        tab = Tab(browser, server.url)
        (tmp_path / "Stories.txt").write_bytes(gensim_data("lee_background.cor").read_bytes())
        page = tab.open("corpus")
        tab.upload(tmp_path / "Stories.txt")
        expect(page.get_by_text("300 documents")).to_be_visible()
        tab.press("Save corpus")

        tab.go("Train")
        page.get_by_role("button", name="Train").click()
        expect(page.get_by_role("combobox", name="Model")).to_have_value("Stories, skip-gram")
        [model] = Workspace(server.home).entries("models")
        assert model.read().settings["trainer"] == "lexiscope"
        tab.press("Download vectors")
        loaded = KeyedVectors.load_word2vec_format(tab.download("word2vec binary"), binary=True)

        server.restart()
        tab.open("compare")
        tab.type("Word", "Israeli")
        listed = page.get_by_role("region", name="Stories, skip-gram").get_by_role("listitem")
        expect(listed.first).to_contain_text(loaded.most_similar("israeli")[0][0])

        tab.go("Analogies")
        for label, word in (
            ("This word", "israel"),
            ("is to this", "israeli"),
            ("as this", "india"),
        ):
            tab.type(label, word)
        answer = loaded.most_similar(["israeli", "india"], ["israel"])[0][0]
        expect(page.get_by_text(f"as india is to {answer}")).to_be_visible()

        tab.go("Map")
        expect(page.get_by_text("This UMAP map keeps")).to_be_visible()
        assert page.locator(".lx-map").evaluate("root => root.map.scene.rows.length") == len(loaded)
        tab.context.close()


def test_a_training_outlives_its_tab_and_another_can_be_cancelled(tab, browser, server):
    page = tab.open("train?corpus=wikipedia")
    page.get_by_role("button", name="Train").click()
    expect(
        page.get_by_role("button", name="Cancel").or_(page.get_by_text("Saved:"))
    ).to_be_visible()
    page.goto("about:blank")
    tab.open("train?corpus=sotu&method=Hierarchical+softmax")
    expect(page.get_by_role("combobox", name="Model")).to_have_value(
        "Wikipedia articles, skip-gram"
    )
    tab.press("Settings")
    epochs = page.get_by_role("spinbutton", name="Epochs")
    epochs.fill("200")  # so that it is still running when it is cancelled
    epochs.press("Enter")
    tab.settle()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Train").click()
    expect(page.locator(".lx-answer").get_by_text("words a second")).to_be_visible()
    tab.press("Cancel")
    assert len(Workspace(server.home).entries("models")) == 1


def test_the_seattle_values_and_their_reasons_are_on_the_compare_page(tab):
    page = tab.open("compare?corpus=seattle")
    for space, line in (
        ("Document", "seahawks1.000"),
        ("Context", "denver0.333"),
        ("Trigram", "seahawks0.267"),
    ):
        column = page.get_by_role("region", name=f"{space} space")
        expect(column.get_by_role("listitem").first).to_contain_text(line)
    tab.press("Why are these two close?", "tab")
    tab.choose("In", "Trigram space")
    expect(page.get_by_text("These add up to the cosine, 0.2673")).to_be_visible()
    tab.type("Word", "seatle")
    expect(page.get_by_text("Try seattle").first).to_be_visible()


def test_a_table_of_terms_joins_the_comparison(tab, tmp_path):
    (tmp_path / "Places.csv").write_text("term,synonyms\nSeattle,Emerald City\nDenver,Mile High\n")
    page = tab.open("compare?corpus=seattle&tab=Add+a+thesaurus")
    tab.upload(tmp_path / "Places.csv")
    tab.press("Save thesaurus")
    expect(page.get_by_role("region", name="Places")).to_contain_text("emerald_city1.000")
