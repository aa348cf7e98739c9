"""A class behind nginx with HTTPS, on loopback, configured as the manual says."""

import re
import subprocess
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.workspace.store import Workspace
from tests.browser.driver import ROOT, Server, Tab, free_port, kill_tree
from tests.jobs_fixtures import until

HOST = "class.localhost"  # browsers take every such name to be loopback
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, server):
    port = free_port()
    manual = (ROOT / "docs" / "deployment.md").read_text("utf-8")
    site = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = site.replace("words.example.org", HOST)
    site = site.replace("/etc/ssl/words", str(folder))
    site = site.replace(":8501", f":{server.port}")
    paths = "".join(f"{name}_temp_path {folder / name};\n" for name in TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'nginx.pid'}; events {{}}\n"
        f"http {{ access_log off;\n{paths}{site}}}"
    )
    certify = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -days 1"
    files = "-keyout key.pem -out certificate.pem"
    subprocess.run([*certify.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    process = psutil.Popen(["nginx", "-c", folder / "nginx.conf", "-e", "stderr"])
    try:
        until(process.net_connections)
        yield port
    finally:
        kill_tree(process)


def offered_corpora(tab):
    box = tab.settle().get_by_role("combobox", name="Corpus")
    box.focus()
    tab.settle()  # a list closes if it opens while the page is scrolling to it
    box.press("ArrowDown")
    expect(tab.page.get_by_role("option").first).to_be_visible()
    offered = " ".join(tab.page.get_by_role("option").all_inner_texts())
    tab.page.keyboard.press("Escape")
    return offered


@pytest.mark.slow
def test_a_class_works_through_an_https_proxy_and_only_the_key_makes_an_owner(browser, tmp_path):
    essay = tmp_path / "Essay.txt"
    essay.write_text("the heron stands in the shallow river\n" * 40_000)  # past nginx's usual 1 MB
    with Server(tmp_path / "home", "--host", HOST) as server, nginx(tmp_path, server) as port:
        Workspace(server.home).save(from_texts(["the exam questions"]), "Exam")
        first, second = (
            Tab(browser, f"https://{HOST}:{port}", ignore_https_errors=True) for _ in range(2)
        )
        sockets = []
        first.page.on("websocket", lambda socket: sockets.append(socket.url))
        expect(first.open().locator(".main-svg").first).to_be_visible()
        assert sockets[0].startswith(f"wss://{HOST}:{port}/")

        first.open("corpus")
        first.upload(essay)
        first.press("Save corpus")
        with first.page.expect_download() as started:
            first.page.get_by_role("button", name="CSV").first.click()
        assert "heron,40000" in started.value.path().read_text()
        offered = offered_corpora(first)
        assert "Essay" in offered and "Exam" not in offered

        second.open("corpus")
        offered = offered_corpora(second)
        assert "Essay" not in offered and "Exam" not in offered
        fetch_status = "async (url) => (await fetch(url)).status"
        assert first.page.evaluate(fetch_status, started.value.url) == 200
        assert second.page.evaluate(fetch_status, started.value.url) == 404

        second.url = f"https://localhost:{port}"  # which looks just like the owner's own address
        second.open("corpus")
        assert "Exam" not in offered_corpora(second)
        assert server.key not in server.log.read_text()

        first.open(f"corpus?owner={server.key}")
        assert "Exam" in offered_corpora(first)
        ours = [cookie for cookie in first.context.cookies() if "lexiscope" in cookie["name"]]
        assert [cookie["secure"] for cookie in ours] == [True, True]
        for tab in (first, second):
            tab.context.close()
