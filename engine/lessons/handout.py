"""A lesson as one HTML file that needs no network: its text, figures, questions and answers."""

import html
import secrets

import plotly.graph_objects as go
from plotly.offline import get_plotlyjs

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.answers import written
from lexiscope.engine.lessons.exhibit import fields_of
from lexiscope.engine.lessons.lesson import Inputs, Lesson, Question, Step
from lexiscope.engine.lessons.markup import markdown_html, maths_html

STYLE = """body{font:18px/1.5 system-ui,sans-serif;max-width:52rem;margin:2rem auto;padding:0 1rem}
section{border-top:1px solid #ccc;margin-top:2rem}
figure{margin:0;overflow-x:auto;break-inside:avoid}
img{max-width:100%}
dl{display:grid;grid-template-columns:auto 1fr;gap:0 1rem}
dt{font-weight:600}dd{margin:0;white-space:pre-line}
aside,.question{padding:.2rem 1rem;margin:1rem 0;border-left:4px solid #e69f00;background:#f6f6f7}
aside{border-color:#0072b2}"""
DRAW = """for (const place of document.querySelectorAll("[data-figure]")) {
  const figure = JSON.parse(place.dataset.figure);
  place.style.minWidth = `${figure.layout.meta?.narrowest ?? 0}px`;
  Plotly.newPlot(place, { ...figure, config: { staticPlot: true, responsive: true } });
}"""
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-{}'"


def handout(lesson: Lesson, with_notes: bool = False) -> bytes:
    """The questions stand with their steps, and the answers at the end."""
    body = f"<h1>{html.escape(lesson.title)}</h1>"
    answers = ""
    for number, step in enumerate(lesson.steps, 1):
        heading = html.escape(f"{number}. {step.title}")
        body += f"<section><h2>{heading}</h2>{_step(step, with_notes)}</section>"
        if step.question:
            answers += f"<h3>{heading}</h3>{_answer(step, step.question)}"
    if answers:
        body += f"<section><h2>Answers</h2>{answers}</section>"
    nonce = secrets.token_hex(16)
    if any(step.exhibit for step in lesson.steps):
        body += f'<script nonce="{nonce}">{get_plotlyjs()}</script>'
        body += f'<script nonce="{nonce}">{DRAW}</script>'
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY.format(nonce)}">'
        f"<title>{html.escape(lesson.title)}</title><style>{STYLE}</style>"
    )
    return f"<!doctype html>{head}{body}".encode()


def handout_with_notes(lesson: Lesson) -> bytes:
    """The speaker's own copy."""
    return handout(lesson, with_notes=True)


def _step(step: Step, with_notes: bool) -> str:
    parts = [markdown_html(step.text)]
    if step.picture:
        parts.append(step.picture.html(step.title))
    parts.append(_exhibit(step, step.inputs))
    if step.question:
        asked = _paragraph(step.asked(step.question, {}))
        choices = "".join(f"<li>{html.escape(choice)}</li>" for choice in step.question.choices)
        parts.append(f'<div class="question">{asked}<ul>{choices}</ul></div>')
    if with_notes and step.notes:
        parts.append(f"<aside>{markdown_html(step.notes)}</aside>")
    return "".join(parts)


def _answer(step: Step, question: Question) -> str:
    asked = _paragraph(step.asked(question, {}))
    try:
        answer = written(step.answer(question, {}))
    except Refusal as refusal:
        return asked + _paragraph(str(refusal))
    shown = _exhibit(step, question.change) if question.change else ""
    return f"{asked}<p><b>Answer: {html.escape(answer)}</b></p>{markdown_html(question.why)}{shown}"


def _exhibit(step: Step, inputs: Inputs) -> str:
    if step.exhibit is None:
        return ""
    fields = fields_of(step.exhibit)
    rows = [
        f"<dt>{fields[name].label}</dt><dd>{html.escape(written(value))}</dd>"
        for name, value in inputs.items()
    ]
    parts = [f"<dl>{''.join(rows)}</dl>"]
    try:
        outcome = step.outcome(inputs)
    except Refusal as refusal:
        return parts[0] + _paragraph(str(refusal))
    for name, picture in (outcome.pictures | outcome.stills).items():
        if isinstance(picture, go.Figure):
            drawn = html.escape(picture.to_json(validate=False))
            caption = f"<figcaption>{html.escape(name)}</figcaption>"
            parts.append(f'<figure>{caption}<div data-figure="{drawn}"></div></figure>')
    parts.append(_paragraph(outcome.reading))
    if outcome.formula:
        parts.append(maths_html(outcome.formula, {"display_mode": True}))
    return "".join(parts)


def _paragraph(text: str) -> str:
    return f"<p>{html.escape(text)}</p>"
