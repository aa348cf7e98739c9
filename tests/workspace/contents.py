"""A small workspace with something of every kind, and a way to compare two."""

import io
import os
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.choices import Choice
from lexiscope.engine.workspace.decisions.corrections import Corrections
from lexiscope.engine.workspace.decisions.groupings import NamedGrouping, Selection
from lexiscope.engine.workspace.decisions.question_lists import QuestionList
from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.entries import SHELVES, content_id
from lexiscope.engine.workspace.exporting import export_workspace
from lexiscope.engine.workspace.people import OWNER, Person

FOLDER = Path(__file__).parents[1] / "data" / "made-in-format-1" / "workspace"
EXPORT = FOLDER.with_name("export.zip")
OWNERS = Person(OWNER)
VISITOR = Person("a" * 32)
CORPUS = from_texts(["red wine", "pump repair"], metadata={"kind": ["drink", ""]})
MODEL = Space(["red", "pump"], np.eye(2, dtype=np.float32), method="svd", corpus_id=CORPUS.id)
CHILD = replace(MODEL, method="skipgram", parents={"model": MODEL.id})
DECISIONS = [
    Choice("space", MODEL.id),
    SavedView("Lecture", "map", {"space": [MODEL.id]}),
    Corrections(CORPUS.texts_id, CORPUS.texts_id, "kind", {1: "tool"}),
    NamedGrouping("g", MODEL.id, [["red"], ["pump"]], {0: "Colours"}),
    Selection(MODEL.id, "abc", [1]),
    QuestionList("Mine", pairs=[["red", "pump"]], ratings=[0.5]),
]


def fill(person):
    workspace = person.workspace
    entries = [workspace.save(CORPUS, "Lines"), workspace.save(MODEL, "Model")]
    for decision in DECISIONS:
        workspace.record(decision)
    return entries


def contents(person):
    """Everything that opens, each under a label."""
    found = {repr(decision): decision for decision in person.workspace.all_decisions()}
    for shelf in SHELVES:
        for entry in person.workspace.entries(shelf):
            found[entry.name] = (entry.id, content_id(entry.read()))
    return found


def exported(person):
    file = io.BytesIO()
    left_out = export_workspace(person, file)
    return file.getvalue(), left_out


class Killed(BaseException):
    """Stands for the end of the process: nothing more reaches the disk."""


@contextmanager
def failing_step(number, problem, lasting):
    """Fail the step of that number among all that change the disk; if `lasting`, later ones too.

    Gives a list, which is filled if there was such a step.
    """
    steps, failed = [], []

    def guarded(real):
        def step(*args, **kwargs):
            steps.append(real)
            if len(steps) == number or (lasting and failed):
                failed.append(real)
                raise problem
            return real(*args, **kwargs)

        return step

    with pytest.MonkeyPatch.context() as patch:
        for name in ("fsync", "replace", "rename", "unlink", "mkdir"):
            patch.setattr(os, name, guarded(getattr(os, name)))
        yield failed
