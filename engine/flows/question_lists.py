"""Keeping a person's own analogy questions and rated pairs."""

from collections.abc import Iterable
from dataclasses import replace

from lexiscope.engine.analysis.evaluation.own_lists import read_list
from lexiscope.engine.analysis.evaluation.question_sets import QuestionSet, standard_sets
from lexiscope.engine.corpus.sources import Source
from lexiscope.engine.errors import Refusal
from lexiscope.engine.workspace.decisions.question_lists import QuestionList
from lexiscope.engine.workspace.store import Workspace

MOST_LISTS = 9


def saved_lists(workspace: Workspace) -> list[QuestionSet]:
    """In the order of their names."""
    records = sorted(workspace.decisions(QuestionList), key=lambda record: record.name)
    return [record.questions for record in records]


def save_lists(workspace: Workspace, sources: Iterable[Source]) -> list[str]:
    """Keep every list that can be read, under a name that replaces no other. Gives the notes."""
    notes: list[str] = []
    for source in sources:
        try:
            _save(workspace, read_list(source, notes))
        except Refusal as refusal:
            notes.append(str(refusal))
    return list(dict.fromkeys(notes))


def remove_list(workspace: Workspace, questions: QuestionSet) -> None:
    workspace.withdraw(QuestionList.of(questions))


def _save(workspace: Workspace, questions: QuestionSet) -> None:
    saved = saved_lists(workspace)
    if len(saved) >= MOST_LISTS:
        raise Refusal(f"A workspace holds {MOST_LISTS} lists. Remove one first.")
    taken = {other.name for other in (*standard_sets(), *saved)}
    name = questions.name
    number = 1
    while name in taken:
        number += 1
        name = f"{questions.name} {number}"
    workspace.record(QuestionList.of(replace(questions, name=name)))
