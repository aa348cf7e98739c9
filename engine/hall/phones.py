"""All that one phone may know."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from lexiscope.engine.hall import calls, votes
from lexiscope.engine.hall.database import database
from lexiscope.engine.hall.figures import figures_version
from lexiscope.engine.hall.homework import homework
from lexiscope.engine.hall.stage import Stage, current_stage
from lexiscope.engine.lessons.lesson import all_lessons
from lexiscope.engine.lessons.markup import markdown_html

_as_html = lru_cache(8)(markdown_html)  # every phone asks for the same text


def phone_view(visitor: str) -> dict[str, Any]:
    with database():
        stage = current_stage()
        call = calls.current_call()
        view = {
            "step": _step(stage) if stage else None,
            "poll": _poll(stage, visitor) if stage and stage.poll else None,
            "call": _call(call, visitor) if call and call.is_open else None,
        }
        set_lessons = tuple(key for key, is_open in homework().items() if is_open)
    return view | {"homework": _homework_links(set_lessons)}


def _step(stage: Stage) -> dict[str, str]:
    return {
        "heading": stage.heading,
        "title": stage.title,
        "html": _as_html(stage.text),
        "figures": figures_version(stage),
        "link": f"lessons?{urlencode(stage.query)}",
    }


def _poll(stage: Stage, visitor: str) -> dict[str, Any]:
    mine = votes.vote_of(visitor, stage.poll)
    return {
        "id": stage.poll,
        "question": stage.question,
        "choices": stage.choices,
        "longest": votes.LONGEST_GUESS,
        "open": votes.is_open(stage),
        "mine": mine,
        "answer": stage.answer,
        "right": mine in stage.right_guesses,
        "tally": votes.tally(stage) if stage.answer else [],
    }


def _call(call: calls.Call, visitor: str) -> dict[str, Any]:
    return {
        "id": call.id,
        "prompt": call.prompt,
        "limits": call.limits,
        "sent": calls.sent_by(visitor, call),
    }


@lru_cache(1)
def _homework_links(keys: tuple[str, ...]) -> list[dict[str, str]]:
    lessons, _ = all_lessons()
    return [
        {"title": lessons[key].title, "link": f"lessons?{urlencode({'lesson': key})}"}
        for key in keys
        if key in lessons
    ]
