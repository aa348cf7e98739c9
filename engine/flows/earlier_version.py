"""A sheet that is added again, with some cells mended, takes over the work done on it before."""

from collections import defaultdict, deque
from contextlib import suppress

import numpy as np
import pyarrow.compute as pc
from msgspec.structs import replace
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.corrections import SAVED
from lexiscope.engine.flows.themes.stored import (
    StoredThemes,
    choose_saved,
    chosen_saved,
    edited_themes,
)
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.corrections import Corrections
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.decisions.themes import EditedThemes, ThemeEdit
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.merging import add_decision
from lexiscope.engine.workspace.store import Workspace

SHARED = 0.9  # of the texts of each version
SIMILAR_SIZE = 0.8
MISSING = -1


def take_over_work(
    workspace: Workspace, corpus: Corpus, run: Runner = run_here, showcase: Space | None = None
) -> list[str]:
    """Once for each sheet. The sentences say what was taken; the earlier version keeps it too."""
    entries = workspace.entries("corpora")
    own = next((entry for entry in entries if entry.id == corpus.id), None)
    topic = f"took over for {corpus.texts_id}"
    if own is None or workspace.chosen(topic) == str(own.created):
        return []
    older = [entry for entry in entries if entry.created < own.created and _is_like(entry, own)]
    if not older:
        return []
    records = [*workspace.decisions(EditedThemes), *workspace.decisions(Corrections)]
    worked_on = {about for record in records for about in record.about}
    if corpus.texts_id in worked_on:
        return []
    for entry in older:
        if entry.texts_id not in worked_on:
            continue
        earlier = entry.load()
        places = run("Looking for an earlier version", same_texts, earlier, corpus)
        if np.count_nonzero(places != MISSING) < SHARED * max(len(earlier), len(corpus)):
            continue
        if np.array_equal(places, np.arange(len(corpus))):
            taken = _copy_themes(workspace, earlier, corpus)
        else:
            taken = _apply_themes(workspace, earlier, corpus, entry.name, run, showcase)
        taken += _copy_corrections(workspace, earlier, corpus, places)
        workspace.choose(topic, str(own.created))
        return [f"From “{entry.name}”, an earlier version of this sheet: {each}." for each in taken]
    return []


def _is_like(entry: Entry, other: Entry) -> bool:
    return min(entry.size, other.size) >= SIMILAR_SIZE * max(entry.size, other.size)


def _cost(earlier: Corpus, corpus: Corpus) -> Cost:
    size = earlier.texts.nbytes + corpus.texts.nbytes
    return Cost(1e-6 * len(earlier) + 5e-9 * size, 2 * size + 700 * len(corpus))


@costs(_cost)
def same_texts(earlier: Corpus, corpus: Corpus) -> NDArray[np.intp]:
    """The new place of each earlier text, or MISSING. Copies of a text keep their order."""
    waiting: defaultdict[int, deque[int]] = defaultdict(deque)
    for place, first in enumerate(pc.index_in(corpus.texts, corpus.texts).to_pylist()):
        waiting[first].append(place)
    firsts = pc.index_in(earlier.texts, corpus.texts).to_pylist()
    places = [waiting[first].popleft() if waiting[first] else MISSING for first in firsts]
    return np.array(places, np.intp)


def _copy_themes(workspace: Workspace, earlier: Corpus, corpus: Corpus) -> list[str]:
    """The texts are the same, though a title or a blank row may have changed their numbers."""
    numbers = dict(zip(row_numbers(earlier).tolist(), row_numbers(corpus).tolist(), strict=True))
    records = edited_themes(workspace, earlier)
    for record in records:
        edits = [_renumbered(edit, numbers) for edit in record.edits]
        workspace.record(replace(record, texts_id=corpus.texts_id, edits=edits))
    choose_saved(workspace, corpus, chosen_saved(workspace, earlier))
    return ["your changes to its themes are kept"] if records else []


def _renumbered(edit: ThemeEdit, numbers: dict[int, int]) -> ThemeEdit:
    arguments = [
        [numbers.get(row, row) for row in argument] if isinstance(argument, list) else argument
        for argument in edit.arguments
    ]
    return replace(edit, arguments=arguments)


def _apply_themes(
    workspace: Workspace,
    earlier: Corpus,
    corpus: Corpus,
    name: str,
    run: Runner,
    showcase: Space | None,
) -> list[str]:
    """Other texts would give other themes. Saved ones keep each known text where it was."""
    for record in edited_themes(workspace, earlier):
        saved = None
        if record.vectors.startswith(SAVED):
            saved = workspace.decision(Sorter, record.vectors.removeprefix(SAVED))
        stored = StoredThemes(workspace, earlier, record.vectors, record.seed, saved)
        with suppress(Refusal):  # their model has gone, so they cannot be shown there either
            sorter = stored.read(run, showcase).sorter(f"Themes of {name}")
            sorter = add_decision(workspace, sorter)
            choose_saved(workspace, corpus, sorter.name)
            return [f"its themes, with your changes, are saved as “{sorter.name}” and used here"]
    return []


def _copy_corrections(
    workspace: Workspace, earlier: Corpus, corpus: Corpus, places: NDArray[np.intp]
) -> list[str]:
    """A row whose label was changed in the file has that label, and loses its correction."""
    count = 0
    for record in workspace.decisions(Corrections):
        if record.texts_id != earlier.texts_id:
            continue
        kept = {
            row: int(places[row])
            for row in record.labels
            if 0 <= row < len(places)
            and places[row] != MISSING
            and _cell(earlier, row, record.column) == _cell(corpus, places[row], record.column)
        }
        if not kept:
            continue
        count += len(kept)
        source_id = corpus.texts_id if record.source_id == earlier.texts_id else record.source_id
        labels = {place: record.labels[row] for row, place in kept.items()}
        pending = [kept[row] for row in record.pending if row in kept]
        workspace.record(Corrections(corpus.texts_id, source_id, record.column, labels, pending))
    return [f"{count:,} correction(s) are kept"] if count else []


def _cell(corpus: Corpus, row: int, column: str) -> str:
    if column not in corpus.metadata.column_names:
        return ""
    return str(corpus.metadata[column][int(row)].as_py() or "").strip()
