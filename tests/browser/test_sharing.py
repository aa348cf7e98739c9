"""Who gets which workspace, however the app is reached."""

import http.client
import os
import socket
import socketserver
import sys
import threading
from contextlib import contextmanager, suppress

import numpy as np
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.store import Workspace
from tests.browser.driver import ROOT, Server, Tab
from tests.jobs_fixtures import until


def plant(server, name):
    return Workspace(server.home).open().save(from_texts([f"words of {name}"]), name)


def shelf(tab):
    """The names in the Workspace menu, which is left open."""
    tab.press("Workspace")
    dialog = tab.page.get_by_role("dialog")
    expect(dialog.get_by_role("tab", name="Corpora and models")).to_be_visible()
    return [box.input_value() for box in dialog.get_by_label("Name", exact=True).all()]


def get(server, path="/", **headers):
    link = http.client.HTTPConnection("127.0.0.1", server.port)
    link.request("GET", path, headers=headers)
    return link.getresponse()


@contextmanager
def proxy(server):
    """The barest reverse proxy: it relays bytes, and adds no header to give itself away."""

    def relay(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", server.port)) as app:
                threading.Thread(target=relay, args=(self.request, app), daemon=True).start()
                relay(app, self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as front:
        front.daemon_threads, front.block_on_close = True, False
        threading.Thread(target=front.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{front.server_address[1]}"
        front.shutdown()


def test_by_default_only_loopback_listens_and_foreign_hosts_and_sites_are_refused(server):
    listening = [link for link in server.process.net_connections() if link.status == "LISTEN"]
    assert {link.laddr.ip for link in listening} == {"127.0.0.1"}
    assert get(server).status == 200
    assert get(server, Host="elsewhere.example").status == 400
    with pytest.raises(InvalidStatus):
        connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream",
            origin="http://elsewhere.example",
            proxy=None,
        )


def test_a_request_that_only_looks_local_is_not_the_owner(tab, server):
    made = server.home / "drafts" / "download-abc" / "private.csv"
    made.parent.mkdir(parents=True)
    made.write_text("private words")
    address = "/files/abc/private.csv"
    assert get(server, address, Cookie=f"lexiscope_owner={server.key}").read() == b"private words"
    claims = {"x-lexiscope-person": "owner", "Cookie": "lexiscope_owner=guess"}
    assert get(server, address, **claims).status == 404
    page = get(server, Accept="text/html")
    key = (server.home / "owner.key").read_text()
    assert key not in page.read().decode() + str(page.headers)
    assert get(server, "/?owner=guess", Accept="text/html").status == 403


def test_another_accounts_browser_is_a_visitor_and_is_told_how_to_become_the_owner(
    tab, browser, server
):
    plant(server, "Private")
    other = Tab(browser, server.url, owner=False)
    expect(other.open("lessons").get_by_text("This browser is a visitor")).to_be_visible()
    assert shelf(other) == []
    links = [word for word in server.log.read_text().split() if word.startswith(server.url)]
    assert set(links) == {f"{server.url}/?owner={server.key}"}
    other.open(f"lessons?lesson=05-relatedness&step=2&owner={server.key}")
    assert "/lessons?" in other.page.url and "step=2" in other.page.url
    assert "owner=" not in other.page.url
    expect(other.page.get_by_text("This browser is a visitor")).to_have_count(0)
    assert shelf(other) == ["Private"]
    other.context.close()


def test_behind_a_proxy_only_the_key_opens_the_owners_workspace(tab, browser, server):
    plant(server, "Private")
    tab.open("corpus")
    assert shelf(tab) == ["Private"]
    with proxy(server) as url:
        remote = Tab(browser, url)
        remote.open("corpus")
        assert shelf(remote) == []
        remote.open(f"?owner={(server.home / 'owner.key').read_text()}")
        assert "owner=" not in remote.page.url
        assert shelf(remote) == ["Private"]
        remote.context.close()


def test_a_class_has_private_workspaces_and_reads_what_is_published(browser, tmp_path):
    with Server(tmp_path / "class", "--share", "--address", "127.0.0.1") as server:
        private, _ = plant(server, "Private"), plant(server, "Handout")
        key = (server.home / "owner.key").read_text()
        assert f"joins at http://127.0.0.1:{server.port}/" in server.log.read_text()
        assert "█" in server.log.read_text() and key not in server.log.read_text()
        lecturer, first, second = (Tab(browser, server.url) for _ in range(3))
        lecturer.open(f"?owner={key}")
        assert shelf(lecturer) == ["Handout", "Private"]
        lecturer.press("Publish")
        lecturer.page.get_by_role("tab", name="Export and import").click()
        with lecturer.page.expect_download() as started:
            lecturer.page.get_by_text("Export the workspace").click()
        export = tmp_path / "export.zip"
        started.value.save_as(export)

        first.open(f"corpus?corpus={private.id}")
        expect(first.page.get_by_text("is not here")).to_be_visible()
        assert shelf(first) == ["Handout"]
        expect(
            first.page.get_by_role("button", name="Withdraw").or_(
                first.page.get_by_role("button", name="Delete")
            )
        ).to_have_count(0)
        first.page.get_by_role("tab", name="Export and import").click()
        first.page.get_by_role("dialog").locator("input[type=file]").set_input_files(export)
        expect(first.page.get_by_text("Imported: Private; Handout.")).to_be_visible()

        first.settle()
        server.restart()
        first.open(f"corpus?corpus={private.id}")
        assert shelf(first) == ["Handout", "Private"]
        second.open(first.page.url.removeprefix(f"{server.url}/"))
        assert shelf(second) == ["Handout"]
        for tab in (lecturer, first, second):
            tab.context.close()


@pytest.mark.skipif(os.name != "posix", reason="the stand-in for a browser is a shell script")
@pytest.mark.parametrize("by_streamlit", [False, True])
def test_the_browser_that_the_app_opens_is_the_owners_from_any_folder(
    browser, tmp_path, monkeypatch, by_streamlit
):
    opened = tmp_path / "opened"
    stand_in = tmp_path / "browser"
    stand_in.write_text(f'#!/bin/sh\necho "$@" > {opened}\n')
    stand_in.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(stand_in))
    monkeypatch.setenv("HOME", str(tmp_path))
    start = {}
    if by_streamlit:
        script = str(ROOT / "app.py")
        command = (sys.executable, "-m", "streamlit", "run", script, "--server.headless=false")
        start = {"command": command, "cwd": tmp_path}
    with Server(tmp_path / "plain", opens_browser=True, **start) as server:
        plant(server, "Mine")
        link = until(lambda: opened.exists() and opened.read_text().strip())
        assert server.url not in server.log.read_text().split(), "a link that makes a visitor"
        page_file = tmp_path / "lexiscope-sign-in.html"
        assert link == page_file.as_uri()
        assert page_file.stat().st_mode & 0o077 == 0
        tab = Tab(browser, server.url, owner=False)
        tab.page.goto(link, wait_until="commit")
        tab.page.locator(".st-key-header").wait_for()
        assert not page_file.exists()
        asked = []
        tab.page.on("request", lambda request: asked.append(request.url))
        tab.open("map")
        assert shelf(tab) == ["Mine"]
        assert [url for url in asked if "//localhost:" not in url and "data:" not in url] == []
        tab.context.close()


def test_items_and_views_are_managed_in_the_menu_and_a_report_opens_offline(tab, server, tmp_path):
    vectors = np.random.default_rng(0).normal(size=(6, 4)).astype(np.float32)
    words = ["<b>x</b>", "king", "man", "woman", "queen", "=1+1"]
    space = Space(words, vectors, method="skipgram", settings={"dim": 4, "phrases": False})
    entry = Workspace(server.home).save(space, "Tiny")
    tab.open(f"analogies?space={entry.id}")
    assert shelf(tab) == ["Tiny"]
    tab.type("Name", "![a](b) $5 or $9")
    tab.press("Views and report", "tab")
    tab.type("Name this view", "<i>Mine</i>")
    tab.press("Save view")
    report = tmp_path / "report.html"
    report.write_bytes(tab.download("Download this page as a report").read_bytes())

    tab.open("corpus?space=showcase")
    assert shelf(tab) == ["![a](b) $5 or $9"]
    tab.press("Views and report", "tab")
    tab.press("<i>Mine</i>", "link")
    expect(tab.page.get_by_role("combobox", name="Space")).to_have_value("![a](b) $5 or $9")
    shelf(tab)
    tab.press("Delete")
    tab.press("Delete for good")
    assert Workspace(server.home).entries("models") == []

    tab.context.set_offline(True)
    tab.page.goto(report.as_uri())
    expect(tab.page.locator(".main-svg").first).to_be_visible()
    expect(tab.page.get_by_text("name='![a](b) $5 or $9')")).to_be_visible()
    assert tab.page.locator("td b").count() == 0
