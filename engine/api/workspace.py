"""`lx.Workspace`: what the app saved, by name. And `lx.show`, which opens the app on a value."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from lexiscope.engine.api import arguments
from lexiscope.engine.api.corpora import Corpus
from lexiscope.engine.api.handles import CorpusHandle, SpaceHandle
from lexiscope.engine.api.space import Space
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.savable import Savable
from lexiscope.engine.paths import home
from lexiscope.engine.spaces.methods import title_of
from lexiscope.engine.workspace import items, people
from lexiscope.engine.workspace.damage import damage_in
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.entries import MEND, NOUNS, Entry
from lexiscope.engine.workspace.merging import add_decision
from lexiscope.engine.workspace.migration import MARKER
from lexiscope.engine.workspace.names import tidy_name
from lexiscope.engine.workspace.people import OWNER, Person

__all__ = ["Workspace", "show"]

T = TypeVar("T")


class NotSaved(Refusal, KeyError):
    """Also a KeyError, as a mapping's should be."""

    __str__ = Exception.__str__


class Shelf(Mapping[str, T], Generic[T]):
    """Saved corpora or models by name. Each is read only when it is asked for."""

    def __init__(self, person: Person, shelf: str, load: Callable[[Entry], T]) -> None:
        self._person = person
        self._shelf = shelf
        self._load = load

    def __getitem__(self, name: str) -> T:
        return self._load(self._entry(name))

    def __contains__(self, name: object) -> bool:
        return name in self._entries()

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries())

    def __len__(self) -> int:
        return len(self._entries())

    def __repr__(self) -> str:
        return f"<{self._shelf.capitalize()}: {self._listed()}>"

    def by_id(self, id: str, name: str = "") -> T:
        """The item with this id, whatever it is called now. `name` is for the refusal."""
        for entry in self._person.entries(self._shelf):
            if entry.id == id:
                return self._load(entry)
        raise NotSaved(
            f"The {NOUNS[self._shelf]} “{name or id}” that this needs is not in this workspace, "
            f"under any name. {MEND}"
        )

    def rename(self, name: str, new_name: str) -> None:
        """A name that is taken gets a number, as in the app."""
        items.rename(self._person, self._entry(name), arguments.instance(new_name, str, "new_name"))

    def _entry(self, name: str) -> Entry:
        if entry := self._entries().get(name):
            return entry
        title = f"{NOUNS[self._shelf]} “{name}”"
        if any(damage.title == f"the {title}" for damage in damage_in(self._person.workspace)):
            raise NotSaved(f"The files of the {title} are damaged. {MEND}")
        raise NotSaved(f"There is no {title}. Saved {self._shelf}: {self._listed()}.")

    def _entries(self) -> dict[str, Entry]:
        named: dict[str, Entry] = {}
        for entry in self._person.entries(self._shelf):
            named[f"{entry.name} (published)" if entry.name in named else entry.name] = entry
        return named

    def _listed(self) -> str:
        return ", ".join(f"“{name}”" for name in sorted(self)) or "none"


class Workspace:
    """The corpora and models that the app has saved or published, and a way to add to them.

    `folder` is another workspace than the app's own; a new or empty folder becomes one.
    """

    def __init__(self, folder: Any = None) -> None:
        root = home() if folder is None else _workspace_folder(folder)
        self._person = Person(OWNER, root)

    @property
    def folder(self) -> Path:
        """Where its files are."""
        return self._person.workspace.root

    @property
    def corpora(self) -> Shelf[Corpus]:
        """Each corpus by its name."""
        return Shelf(self._person, "corpora", lambda entry: Corpus(entry.load()))

    @property
    def models(self) -> Shelf[Space]:
        """Each model by its name, with the corpus and the models that it was made from."""
        return Shelf(self._person, "models", self._model)

    @property
    def sorters(self) -> dict[str, Sorter]:
        """Saved categorisers and themes by name, for `lx.categorise(corpus, saved=...)`."""
        return {sorter.name: sorter for sorter in self._person.workspace.decisions(Sorter)}

    def save(self, value: Any, name: str) -> str:
        """Save a corpus, a space with what it was made from, or themes or a categorised result.

        Gives the name that it has now. Nothing is overwritten or saved twice: a warning says so if
        the name had to differ.
        """
        wanted = tidy_name(arguments.instance(name, str, "name"))
        if isinstance(value, Savable):
            given = add_decision(self._person.workspace, value.sorter(wanted)).name
            if given != wanted:
                warnings.warn(f"“{wanted}” is taken, so this is “{given}”.", stacklevel=2)
            return given
        entry = self._save(value, wanted)
        if entry.name != wanted and entry.was_there:
            remedy = f"To change that: .{entry.shelf}.rename({entry.name!r}, {wanted!r})"
            warnings.warn(f"The same is saved already, as “{entry.name}”. {remedy}", stacklevel=2)
        elif entry.name != wanted:
            warnings.warn(f"“{wanted}” is taken, so this is “{entry.name}”.", stacklevel=2)
        return entry.name

    def __repr__(self) -> str:
        return f"<Workspace in {self.folder}: {self.corpora!r}, {self.models!r}>"

    def _model(self, entry: Entry, descendants: tuple[str, ...] = ()) -> Space:
        saved = {model.id: model for model in self._person.entries("models")}
        lineage = (*descendants, entry.id)
        parents: dict[str, SpaceHandle] = {}
        for role, id in entry.parents.items():
            if id in saved and id not in lineage:
                parents[role] = self._model(saved[id], lineage)
            elif id == people.showcase().id:
                parents[role] = Space(people.showcase())
        source = self._person.corpus_entry(entry.corpus_id)
        return Space(entry.load(), source.load() if source else None, parents)

    def _save(self, value: Any, name: str) -> Entry:
        if isinstance(value, SpaceHandle):
            self._save_origins(value, name)
            return self._person.workspace.save(value._space, name)
        if isinstance(value, CorpusHandle):
            return self._person.workspace.save(value._corpus, name)
        raise _neither(value)

    def _save_origins(self, space: SpaceHandle, name: str) -> None:
        workspace = self._person.workspace
        if space._corpus is not None and not self._person.corpus_entry(space._corpus.id):
            workspace.save_under_its_id(space._corpus, f"Text of {name}")
        saved = {entry.id for entry in self._person.entries("models")}
        for role, parent in space._parents.items():
            if parent._space.id not in saved and parent._space.id != people.showcase().id:
                parent_name = f"{role.capitalize()} behind {name}"
                self._save_origins(parent, parent_name)
                workspace.save_under_its_id(parent._space, parent_name)


@dataclass(frozen=True)
class Shown:
    """The address of what `show` opened."""

    url: str
    _stop: Callable[[], None]

    def stop(self) -> None:
        """Stop the app, if this Python started it."""
        self._stop()

    def __repr__(self) -> str:
        return f"<Lexiscope at {self.url}>"


def show(value: Corpus | Space, name: str | None = None, *, browser: bool = True) -> Shown:
    """Save a space or a corpus, and open the app on it. Gives its `.url`, and `.stop()`.

    An app that is running is used. Otherwise one is started, and runs on until it is stopped.
    """
    from lexiscope.engine.jobs.background_app import app_address, stop_started_apps
    from lexiscope.engine.jobs.sign_in import open_as_owner

    if name is not None:
        arguments.instance(name, str, "name")
    page = _page_of(value, name)
    url = app_address() + page
    if browser:
        open_as_owner(url)
    return Shown(url, stop_started_apps)


def _page_of(value: Any, name: str | None) -> str:
    """The page that shows a value, which is saved unless it came with the app."""
    if isinstance(value, CorpusHandle):
        key = people.sample_key(value._corpus.id)
        return f"corpus?corpus={key or Workspace()._save(value, name or 'From Python').id}"
    if not isinstance(value, SpaceHandle):
        raise _neither(value)
    if value._space.id == people.showcase().id:
        return "map?space=showcase"
    name = name or f"{title_of(value._space.method)}, from Python"
    return f"map?space={Workspace()._save(value, name).id}"


def _workspace_folder(folder: Any) -> Path:
    root = arguments.path(folder, "folder").resolve()
    if root.is_file():
        raise Refusal(f"{root} is a file. To open an export, run: lexiscope restore FILE.zip")
    is_workspace = (root / MARKER).exists()
    if root.exists() and any(root.iterdir()) and not is_workspace:
        raise Refusal(f"{root} holds other files. Give a workspace's folder, or a new one.")
    return root


def _neither(value: Any) -> Refusal:
    return Refusal(
        f"This takes a corpus or a space, not {type(value).__name__}. "
        "Make one with lx.read, lx.from_texts, lx.train, lx.embed or lx.load."
    )
