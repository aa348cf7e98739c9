"""What is said in SRT and WebVTT subtitles, and by whom."""

import html
import re
from dataclasses import dataclass, replace

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from lexiscope.engine.corpus.formats.passages import Paragraphs, Passage
from lexiscope.engine.corpus.units import SENTENCE_END
from lexiscope.engine.errors import Refusal

PAUSE = 2000  # milliseconds of silence that end a document
MOST_LINES = 12  # in a document, for captions that have no punctuation

VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
TAG = re.compile(r"</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}")
WORD_TIME = re.compile(r"<\d[\d:.]+>")
LABEL = re.compile(r"([^\W\d][^\s:,!?]*(?: [^\s:,!?]+){0,3}): +(.*)")  # as in `Ann Lee: Hello`


@dataclass(frozen=True)
class Line:
    text: str
    speaker: str
    start: int
    end: int


def read_subtitles(text: bytes, notes: list[str]) -> list[Passage]:
    """Cues are cut to fit a screen, so they are joined up to the end of a sentence or a turn."""
    source = text.decode().strip()
    kind = "vtt" if source.startswith("WEBVTT") else "srt"
    rows = source.split("\n")
    if kind == "srt":  # in WebVTT a line of spaces does not end a cue
        rows = [row.strip() for row in rows]
    try:
        cues = webvtt.from_buffer(rows, format=kind).captions
    except (MalformedFileError, MalformedCaptionError) as problem:
        raise Refusal(
            "is not sound SRT or WebVTT. Export it again, or rename it to .txt to read every line."
        ) from problem
    if (unread := source.count("-->") - len(cues)) > 0:
        notes.append(f"has {unread:,} cue(s) that are empty or malformed: left out.")
    lines = _with_labels_read([line for cue in cues for line in _lines(cue)], len(cues))
    if WORD_TIME.search(source):
        lines = _without_scrolling(lines)
    return _joined(lines)


def _lines(cue: webvtt.Caption) -> list[Line]:
    lines = []
    start = cue.start_time.in_milliseconds()
    end = cue.end_time.in_milliseconds()
    parts = ["", *VOICE.split(cue.raw_text)]
    for speaker, said in zip(parts[::2], parts[1::2], strict=True):
        for line in html.unescape(TAG.sub("", said)).split("\n"):
            if text := line.strip():
                name = html.unescape(speaker)
                lines.append(Line(text, name, start, end))
    return lines


def _with_labels_read(lines: list[Line], cues: int) -> list[Line]:
    """Transcripts of meetings write the speaker before a colon, in most of their cues."""
    labels = [LABEL.fullmatch(line.text) for line in lines]
    labelled = sum(label is not None for label in labels)
    if labelled < max(2, cues / 2) or any(line.speaker for line in lines):
        return lines
    read = []
    speaker = ""
    for line, label in zip(lines, labels, strict=True):
        text = line.text
        if label:
            speaker, text = label.groups()
        read.append(replace(line, text=text, speaker=speaker))
    return read


def _without_scrolling(lines: list[Line]) -> list[Line]:
    """Automatic captions show each line again as it moves up the screen."""
    return [line for at, line in enumerate(lines) if at == 0 or line.text != lines[at - 1].text]


def _joined(lines: list[Line]) -> list[Passage]:
    paragraphs = Paragraphs()
    joined = 0
    for at, line in enumerate(lines):
        if at == 0 or joined >= MOST_LINES or _is_break(lines[at - 1], line):
            paragraphs.describe(speaker=line.speaker)
            joined = 0
        paragraphs.add(f"{line.text} ")
        joined += 1
    return paragraphs.passages()


def _is_break(before: Line, line: Line) -> bool:
    if line.speaker != before.speaker or line.start - before.end > PAUSE:
        return True
    return line.start != before.start and bool(SENTENCE_END.search(before.text[-20:]))
