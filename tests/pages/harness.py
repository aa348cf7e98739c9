"""The app's pages without a browser: run one at an address, and read what it shows."""

import html
import runpy
import time
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import patch

from streamlit.testing.v1 import AppTest

from lexiscope.engine.paths import ROOT
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.frame.layout import frame
from lexiscope.pages.shared.widget_values import whole_page

PAGES = sorted(path.stem for path in ROOT.glob("pages/[a-z]*.py"))
PATIENCE = 120  # seconds


def draw(page):
    with whole_page(), frame(SimpleNamespace(title=page.title(), url_path=page)):
        runpy.run_path(str(ROOT / "pages" / f"{page}.py"))


@dataclass(frozen=True)
class Choice:
    """One value of a tab or a widget, as the address has it."""

    key: str
    value: str


class Screen:
    """A page, opened at an address by a new tab and run until its jobs are done."""

    def __init__(self, page, **query):
        self.page = page
        script = f"from tests.pages.harness import draw\ndraw({page!r})"
        self.app = AppTest.from_string(script, default_timeout=PATIENCE)
        self.app.query_params.update(query)
        self.run()

    def run(self):
        deadline = time.monotonic() + PATIENCE
        self._run_once()
        while self.app.get("progress") and not self.app.exception:
            assert time.monotonic() < deadline, "its jobs never ended"
            time.sleep(0.03)
            self._run_once()
        return self

    def _run_once(self):
        with (
            patch.object(choices, "number", wraps=choices.number) as number,
            patch.object(choices, "optional_number", wraps=choices.optional_number) as optional,
        ):
            self.app.run()
        self.ranges = {
            call.args[1]: call.args[2:4] for call in number.mock_calls + optional.mock_calls
        }

    @property
    def report(self):
        return self.app.session_state["report"]

    @property
    def address(self):
        return {key: values for key, values in self.app.query_params.items() if values}

    @property
    def crashes(self):
        found = [f"{each.message}\n{''.join(each.stack_trace[-3:])}" for each in self.app.exception]
        return found + [text for text in self.problems if "failed unexpectedly" in text]

    @property
    def problems(self):
        bodies = [each.proto.body for each in self.app.get("html")]
        return [html.unescape(body) for body in bodies if 'lx-notice lx-problem"' in body]

    def shown(self, kind):
        """The sentences, tables or figures, by name."""
        return {name: block for (of, name), block in self.report.blocks.items() if of == kind}

    def tabs(self):
        found = []
        for container in self.app.get("tab_container"):
            key = container.proto.tab_container.id.rpartition("-")[2]
            found += [Choice(key, tab.label) for tab in container.children.values()]
        return found

    def choices(self):
        """Every option of the page's own widgets, and the two ends of each number's range."""
        app, found = self.app, []
        kept = app.session_state["pins"].keys() - {"corpus", "space"}
        for widget in [*app.selectbox, *app.radio, *app.multiselect, *app.get("button_group")]:
            found += [Choice(widget.key, str(option)) for option in widget.options]
        for widget in app.toggle:
            found.append(Choice(widget.key, str(not widget.value).lower()))
        for key, ends in self.ranges.items():
            found += [Choice(key, f"{end:.15g}") for end in ends]
        for widget in app.slider:
            found += [Choice(widget.key, f"{end:g}") for end in (widget.min, widget.max)]
        for widget in app.text_input:
            found += [Choice(widget.key, text) for text in ("", "zzqx")]
        widgets = app.session_state.get("drawn widgets", {})
        names = {drawn.key(name): name for name, drawn in widgets.items()}
        found = [Choice(names.get(choice.key, choice.key), choice.value) for choice in found]
        return [choice for choice in found if choice.key in kept]
