"""A place in the lessons, the way forward and back, and getting the next steps ready."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from lexiscope.engine.lessons.lesson import Lesson, Step

AHEAD = 3  # steps
_preparer = ThreadPoolExecutor(1, "lessons")


class Place(NamedTuple):
    """`step` counts from 1."""

    lesson: str
    step: int = 1
    revealed: bool = False


@dataclass(frozen=True)
class Course:
    lessons: dict[str, Lesson]

    @cached_property
    def places(self) -> list[Place]:
        """Every place in the order of a clicker: each step, then its answer."""
        return [
            Place(key, number, revealed)
            for key, lesson in self.lessons.items()
            for number, step in enumerate(lesson.steps, 1)
            for revealed in ((False, True) if step.question else (False,))
        ]

    def nearest(self, asked: Place) -> Place:
        """The place itself if there is one; else its step, its lesson or the very beginning."""
        tries = (asked, Place(asked.lesson, asked.step), Place(asked.lesson))
        return next((place for place in tries if place in self.places), self.places[0])

    def moved(self, place: Place, by: int) -> Place:
        return self.places[min(max(self.places.index(place) + by, 0), len(self.places) - 1)]

    def step(self, place: Place) -> Step:
        return self.lessons[place.lesson].steps[place.step - 1]

    def prepare_after(self, place: Place) -> None:
        """Work out the coming steps in the background. One that fails does so again when shown."""
        at = self.places.index(place)
        for coming in self.places[at + 1 : at + 1 + 2 * AHEAD]:
            step = self.step(coming)
            change = step.question.change if step.question and coming.revealed else {}
            _preparer.submit(step.outcome, change)
