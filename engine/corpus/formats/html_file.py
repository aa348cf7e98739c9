"""What a reader sees of an HTML or Markdown file."""

import re
from collections import Counter
from dataclasses import replace
from html.parser import HTMLParser

from lexiscope.engine.corpus.formats.passages import Fields, Paragraphs, Passage
from lexiscope.engine.corpus.markup import BLOCK_NAMES

BLOCK = re.compile(f"{BLOCK_NAMES}|nav")
GAPS = {"br", "img", "td", "th"}
HIDDEN = {"nav", "noscript", "rp", "rt", "script", "style", "svg", "template", "title"}
NUMBER_MARKS = {("span", "pagebreak"), ("a", "noteref")}  # in an EPUB, of pages and footnotes
HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
NEVER_CLOSED = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
# The open elements that each tag closes, since HTML lets their end tags be left out.
CLOSES = {
    "li": {"li"},
    "dd": {"dd", "dt"},
    "dt": {"dd", "dt"},
    "option": {"option"},
    "rp": {"rp", "rt"},
    "rt": {"rp", "rt"},
    "td": {"td", "th"},
    "th": {"td", "th"},
    "tr": {"td", "th", "tr"},
}
FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ -]+[^-\n].*\n)*)+---\n")

Attributes = list[tuple[str, str | None]]


def read_html(text: bytes, notes: list[str]) -> list[Passage]:
    paragraphs = Paragraphs()
    fields = add_html(text.decode(), paragraphs)
    return [replace(passage, fields=fields) for passage in paragraphs.passages()]


def read_markdown(text: bytes, notes: list[str]) -> list[Passage]:
    from markdown_it import MarkdownIt

    page = MarkdownIt().enable("table").render(FRONT_MATTER.sub("", text.decode()))
    return read_html(page.encode(), notes)


def add_html(page: str, paragraphs: Paragraphs) -> Fields:
    """Add a page's text, and return its title and author where it has them."""
    reader = _VisibleText(paragraphs)
    reader.feed(page)
    reader.close()
    paragraphs.end()
    return {name: " ".join(value.split()) for name, value in reader.fields.items() if value.strip()}


class _VisibleText(HTMLParser):
    def __init__(self, paragraphs: Paragraphs) -> None:
        super().__init__()
        self.fields: Fields = {}
        self._paragraphs = paragraphs
        self._open: list[str] = []
        self._open_counts: Counter[str] = Counter()
        self._hidden_from: int | None = None  # the depth of the outermost hidden element

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        if (BLOCK.fullmatch(tag) or tag in CLOSES) and self._open[-1:] == ["p"]:
            self.handle_endtag("p")
        while self._open and self._open[-1] in CLOSES.get(tag, ()):
            self.handle_endtag(self._open[-1])
        attributes = {name: value or "" for name, value in attrs}
        if tag == "meta" and attributes.get("name", "").lower() == "author":
            self.fields["author"] = attributes.get("content", "")
        self._separate(tag)
        if NEVER_CLOSED.fullmatch(tag):
            return
        if self._hidden_from is None and _is_hidden(tag, attributes):
            self._hidden_from = len(self._open)
        self._open.append(tag)
        self._open_counts[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        if self._open_counts[tag]:
            closed = None
            while closed != tag:
                closed = self._open.pop()
                self._open_counts[closed] -= 1
        if self._hidden_from is not None and len(self._open) <= self._hidden_from:
            self._hidden_from = None
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if self._open[-1:] == ["title"] and not self._open_counts["svg"]:
            self.fields.setdefault("title", data)
        if self._hidden_from is not None:
            return
        if self._open_counts["sup"]:
            self._paragraphs.add_raised(data)
        else:
            self._paragraphs.add(data)

    def _separate(self, tag: str) -> None:
        if self._hidden_from is not None:
            return
        if BLOCK.fullmatch(tag):
            self._paragraphs.end()
        elif tag in GAPS:
            self._paragraphs.add(" ")


def _is_hidden(tag: str, attributes: dict[str, str]) -> bool:
    if tag in HIDDEN or HIDING_STYLE.search(attributes.get("style", "")):
        return True
    if "hidden" in attributes:
        return attributes["hidden"] != "until-found"  # a folded section, which a reader can open
    return (tag, attributes.get("epub:type")) in NUMBER_MARKS
