"""Files on their way in. They go to the workspace's drafts at once, and out of memory."""

import secrets
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sources import Source, Upload, is_clutter
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.memory import weight
from lexiscope.pages.shared.frame.workspace_news import announce_saved
from lexiscope.pages.shared.pickers import choose
from lexiscope.pages.shared.text import notice
from lexiscope.pages.shared.visitor import is_owner, person, upload_megabytes, workspace


@dataclass(frozen=True)
class Staged:
    """Files that wait to be read. `id` is new each time, even for the same path."""

    topic: str
    id: str
    sources: list[Source]

    def chosen(self, form: str) -> dict[str, Any]:
        """What the user has said of these files in one form. It lasts as long as they do."""
        return dict(self._note().get("forms", {}).get(form, {}))

    def keep_chosen(self, form: str, chosen: dict[str, Any]) -> None:
        if note := self._note():
            forms = note.get("forms", {}) | {form: chosen}
            workspace().set_note(f"staged {self.topic}", note | {"forms": forms})

    def _note(self) -> dict[str, Any]:
        """Empty if another browser tab has saved, discarded or replaced the files."""
        note = workspace().note(f"staged {self.topic}")
        return note if note and note["id"] == self.id else {}


def staged(topic: str) -> Staged | None:
    """The files that this person last gave under a topic; they outlast a refresh."""
    note = workspace().note(f"staged {topic}")
    if note and "path" in note:
        return Staged(topic, note["id"], [Path(note["path"])]) if is_owner() else None
    if note and (folder := _folder(note["id"])).exists():
        files = [Upload(name, folder / str(n)) for n, name in enumerate(note["names"])]
        return Staged(topic, note["id"], list(files))
    return None


def stage(topic: str, files: Iterable[tuple[str, bytes]]) -> None:
    """Keep files under numbers, so that no name of theirs ever becomes a path."""
    kept = [(name, data) for name, data in files if not is_clutter(name)]
    if not kept:
        raise Refusal("Those are hidden or system files. Choose others.")
    unstage(topic)
    person().check_room(sum(len(data) for _, data in kept))
    id = secrets.token_hex(8)
    _folder(id).mkdir()
    for number, (_, data) in enumerate(kept):
        with atomic_write(_folder(id) / str(number), durable=False) as file:
            file.write(data)
    workspace().set_note(f"staged {topic}", {"id": id, "names": [name for name, _ in kept]})


def unstage(topic: str) -> None:
    if note := workspace().note(f"staged {topic}"):
        workspace().set_note(f"staged {topic}", None)
        shutil.rmtree(_folder(note["id"]), ignore_errors=True)


def shelve(topic: str, value: Corpus | Space, name: str) -> str:
    """Save what was read from the staged files, select it, and drop the files. Gives its name."""
    person().check_room(weight(value))
    with st.spinner("Saving"):
        entry = workspace().save(value, name)
    announce_saved(entry, name)
    unstage(topic)
    choose(topic if isinstance(value, Corpus) else "space", entry.id)
    return entry.name


def drop_zone(
    topic: str, label: str, then: Callable[[], None] = lambda: None, folder: bool = False
) -> None:
    """An uploader that stages whatever it is given, empties itself, and calls `then`."""
    key = f"upload-{topic}-{folder}-{st.session_state.get('uploads', 0)}"

    def take() -> None:
        files = st.session_state[key]
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1
        try:
            stage(topic, [(file.name, file.getvalue()) for file in files])
            then()
        except Refusal as refusal:
            st.session_state["upload problem"] = str(refusal)
        _release(files)

    st.file_uploader(
        label,
        accept_multiple_files="directory" if folder else True,
        key=key,
        on_change=take,
        max_upload_size=upload_megabytes(),
    )
    if problem := st.session_state.pop("upload problem", None):
        notice(problem)


def path_box(topic: str, label: str) -> None:
    """For the owner alone: stage a file or folder of this computer without a copy."""
    if not is_owner():
        return
    typed = st.text_input(label, key=f"path-{topic}", placeholder="~/Documents/…")
    if st.button("Read this path", key=f"read-{topic}") and typed.strip():
        try:
            path = Path(typed.strip().strip("\"'")).expanduser().absolute()
            path.stat()
        except (OSError, RuntimeError, ValueError):
            notice(f"There is no file or folder called {typed}. Check the path.")
            return
        unstage(topic)
        workspace().set_note(f"staged {topic}", {"id": secrets.token_hex(8), "path": str(path)})
        st.rerun()


def _folder(id: str) -> Path:
    return workspace().folder("drafts") / f"upload-{Path(id).name}"


def _release(files: Iterable[Any]) -> None:
    """Streamlit keeps an upload until its tab closes, and has no public call to drop it sooner.

    The private one only saves memory, so nothing depends on its still being there.
    """
    context: Any = get_script_run_ctx()
    for file in files:
        file.close()
        with suppress(Exception):
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
