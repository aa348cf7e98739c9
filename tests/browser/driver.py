"""Start the app and drive it in Chromium. Tests and benchmarks share this."""

import os
import shutil
import socket
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT = int(os.environ.get("BROWSER_TIMEOUT", 180_000))
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
INSTALLED = filter(None, map(shutil.which, PROGRAMS))  # the lightest first
CHROMIUM = os.environ.get("CHROMIUM") or next(INSTALLED, None)
FLAGS = ["--disable-background-networking", "--disable-quic", "--enable-unsafe-swiftshader"]
PAGES = [
    "",
    "corpus",
    "compare",
    "train",
    "inside",
    "language",
    "map",
    "analogies",
    "evaluate",
    "groups",
    "documents",
    "lessons",
]
LEXISCOPE = (sys.executable, "-m", "engine")
IS_CALM = """() => {
  const busy = document.querySelector('[data-testid=stProgress]') ||
    !document.querySelector('[data-test-script-state=notRunning]') ||
    [...document.querySelectorAll('[class*=st-key-chart-]')]
      .some((chart) => !chart.querySelector('.main-svg'));
  window.calm = busy ? 0 : (window.calm ?? 0) + 1;
  if (window.calm <= 6) return false;
  window.calm = 0;
  return true;
}"""
OWNER_KEYS = {}  # of the servers that were started for one person, by address
expect.set_options(timeout=TIMEOUT)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def kill_tree(process):
    with suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                member.kill()
    process.wait()


class Server:
    """The app on a loopback port, with its workspace in `home` and its output in `log`."""

    def __init__(
        self, home, *flags, command=LEXISCOPE, cwd=ROOT, warm_up=False, opens_browser=False
    ):
        self.home = Path(home)
        self.port = free_port()
        self.cwd = cwd
        self.shared = "--share" in flags or "--host" in flags
        self.url = f"http://localhost:{self.port}"
        self.log = self.home.with_name(f"{self.home.name}.log")
        by_streamlit = "run" in command
        options = (
            ["--server.headless=true", "--server.port"]
            if by_streamlit
            else ["--no-browser", "--port"]
        )
        if opens_browser:
            options = options[1:]
        self.command = [*command, *flags, *options, str(self.port)]
        self.environment = os.environ | {"LEXISCOPE_HOME": str(home)}
        if not warm_up:
            self.environment["LEXISCOPE_NO_WARM_UP"] = "1"

    def __enter__(self):
        with self.log.open("ab") as log:
            self.process = psutil.Popen(
                self.command, cwd=self.cwd, env=self.environment, stdout=log, stderr=log
            )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + TIMEOUT / 1000
        while time.monotonic() < deadline and self.process.poll() is None:
            with suppress(OSError), direct.open(f"http://127.0.0.1:{self.port}/_stcore/health"):
                if not self.shared:
                    OWNER_KEYS[self.url] = self.key
                return self
            time.sleep(0.05)
        kill_tree(self.process)
        raise RuntimeError(self.log.read_text())

    @property
    def key(self):
        return (self.home / "owner.key").read_text()

    def __exit__(self, *problem):
        OWNER_KEYS.pop(self.url, None)
        kill_tree(self.process)

    def restart(self):
        self.__exit__()
        self.__enter__()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield browser
        browser.close()


class Tab:
    """One person's browser at 1280x720. `page` is the Playwright page.

    It is the owner's on a server that is not shared, unless `owner` is False.
    """

    def __init__(self, browser, url, width=1280, height=720, owner=True, **options):
        self.url = url
        self.context = browser.new_context(viewport={"width": width, "height": height}, **options)
        self.context.set_default_timeout(TIMEOUT)
        if owner and url in OWNER_KEYS:
            cookie = {"name": "lexiscope_owner", "value": OWNER_KEYS[url], "url": url}
            self.context.add_cookies([cookie])
        self.new_page()

    def new_page(self):
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, path=""):
        self.page.goto(f"{self.url}/{path}")
        self.page.locator(".st-key-header").wait_for(state="attached")
        return self.settle()

    def settle(self):
        """Wait until the script and its jobs have finished, and fail if anything broke."""
        self.page.wait_for_function(IS_CALM, polling=60)
        text = self.page.locator("body").inner_text()
        assert "Something went wrong" not in text and "failed unexpectedly" not in text, text
        assert not self.errors, self.errors
        return self.page

    def choose(self, label, option):
        """Pick an option of the select box with this label."""
        self.page.get_by_role("combobox", name=label).click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option).first.click()
        return self.settle()

    def type(self, label, text):
        box = self.page.get_by_role("textbox", name=label, exact=True)
        box.fill(text)
        box.blur()
        return self.settle()

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name).first.click()
        return self.settle()

    def go(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()
        return self.settle()

    def upload(self, *files):
        self.page.locator("input[type=file]").first.set_input_files(files)
        self.page.get_by_role("button", name="Discard").wait_for()
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return Path(started.value.path())
