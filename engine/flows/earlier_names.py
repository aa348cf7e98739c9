"""Cluster names and selections from the first release, matched to what they were about.

That release kept names under a hash of the clusters, so clusters are found again and hashed in its
way. Its showcase had a few more words, whose vectors are kept for this, without their spellings.
"""

import hashlib
import io
import json
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from lexiscope.engine.analysis.clusters.grouping import Clusters, ClusterSettings, cluster
from lexiscope.engine.analysis.projection.subset import Rows, Subset
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.flows.clusters import clustering_cost
from lexiscope.engine.flows.groupings import as_record, texts_id_of
from lexiscope.engine.paths import ASSETS
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.decisions.groupings import EarlierNames, NamedGrouping, Selection
from lexiscope.engine.workspace.store import Workspace

FIRST_SHOWCASE = "0f91c5f1f188e627f1416584"
FIRST_SHIPPED_CLUSTERS = "721d2d01219f17c3828a5565"
FIRST_SHOWCASE_FILE = ASSETS / "showcase_map" / "first_release.npz"
USUAL_SETTINGS = [
    ClusterSettings(),
    *(ClusterSettings(k=k) for k in range(2, 21)),
    ClusterSettings("hierarchical"),
    ClusterSettings("hdbscan"),
]
GUESSING_SECONDS = 10  # the most that is spent on a space that the names may not be about


@dataclass(frozen=True)
class Match:
    clusters_id: str
    clusters: Clusters
    settings: ClusterSettings | None
    top: int | None


def first_release_id(clusters: Clusters) -> str:
    """The hash of the files in which the first release cached these clusters."""
    arrays: list[Any] = [clusters.rows.astype(np.int64), clusters.ids.astype(np.int64)]
    fields: list[Any] = [
        ["rows", {"array": "part0.npy"}],
        ["ids", {"array": "part1.npy"}],
        ["silhouettes", {"dict": list(clusters.silhouettes.items())}],
        ["tree", None if clusters.joins is None else {"array": "part2.npy"}],
        ["notes", {"tuple": clusters.notes}],
    ]
    if clusters.joins is not None:
        arrays.append(clusters.joins)
    outline = {"object": ["engine.analysis.clusters.grouping:Clusters", {"dict": fields}]}
    files = {"record.json": json.dumps(outline).encode()}
    for number, array in enumerate(arrays):
        file = io.BytesIO()
        np.save(file, array)
        files[f"part{number}.npy"] = file.getvalue()
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(name.encode() + hashlib.sha256(content).digest())
    return digest.hexdigest()[:24]


def waiting_names(workspace: Workspace, space: Space, corpus: Corpus | None) -> list[EarlierNames]:
    """Adopt the names whose members are known. Return the others that may be about this space."""
    waiting = []
    for earlier in workspace.decisions(EarlierNames):
        if earlier.texts_id and earlier.texts_id != texts_id_of(space, corpus):
            continue
        if not earlier.texts_id and not _may_be(workspace, earlier.space_id, space):
            continue
        match = _known_members(earlier, space)
        if match is None:
            waiting.append(earlier)
        else:
            adopt(workspace, space, corpus, [earlier], [match])
    return waiting


def settings_to_try(
    space: Space, subset: Subset, shown: ClusterSettings, waiting: list[EarlierNames]
) -> list[ClusterSettings]:
    """The settings on the page and, while those are the defaults, the other usual ones."""
    if shown != ClusterSettings():
        return [shown]
    if any(_is(earlier.space_id, space) for earlier in waiting):
        return USUAL_SETTINGS
    if _search_cost(space, subset, USUAL_SETTINGS, []).seconds <= GUESSING_SECONDS:
        return USUAL_SETTINGS
    return [shown]


def _search_cost(
    space: Space, subset: Subset, trials: list[ClusterSettings], wanted: list[str]
) -> Cost:
    each = [clustering_cost(space, subset, settings) for settings in trials]
    return Cost(1 + sum(cost.seconds for cost in each), max(cost.bytes for cost in each))


@costs(_search_cost)
def search(
    space: Space,
    subset: Subset,
    trials: list[ClusterSettings],
    wanted: list[str],
    progress: Progress = quiet,
) -> list[Match]:
    """Cluster these rows with each of `trials`, until all the `wanted` hashes have come up."""
    is_showcase = _is(FIRST_SHOWCASE, space)
    top = min(subset, len(space)) if isinstance(subset, int) else None
    then = space
    if is_showcase:
        then = _first_showcase(space)
        if not isinstance(subset, int):
            subset = _kept_rows(space)[subset]
        elif subset >= len(space):
            subset = len(then)
    matches: dict[str, Match] = {}
    for number, settings in enumerate(trials):
        progress(number / len(trials), "Trying the usual settings")
        clusters = cluster(then, subset, settings)
        found = first_release_id(clusters)
        if found in wanted:
            if is_showcase:
                clusters = _in_todays_showcase(clusters, space)
            matches[found] = Match(found, clusters, settings, top)
        if len(matches) == len(set(wanted)):
            break
    return list(matches.values())


def adopt(
    workspace: Workspace,
    space: Space,
    corpus: Corpus | None,
    waiting: list[EarlierNames],
    matches: list[Match],
) -> None:
    """Turn matched names into named groupings. A name that was given since then stays."""
    matched = {match.clusters_id: match for match in matches}
    for earlier in waiting:
        match = matched.get(earlier.clusters_id)
        if match is None:
            continue
        record = as_record(space, corpus, match.clusters, {}, match.top, match.settings)
        record = workspace.decision(NamedGrouping, record.key) or record
        for number, name in earlier.names.items():
            record.names.setdefault(number, name)
        workspace.record(record)
        workspace.withdraw(earlier)


def selection_rows(workspace: Workspace, space: Space, name: str) -> Rows | None:
    """The rows that an address asks for by name, from this release or the first."""
    for selection in workspace.decisions(Selection):
        if selection.name != name or not _may_be(workspace, selection.space_id, space):
            continue
        rows = np.array(selection.rows, np.intp)
        if selection.space_id == FIRST_SHOWCASE:
            rows = np.flatnonzero(np.isin(_kept_rows(space), rows))
        if len(rows) and 0 <= rows.min() <= rows.max() < len(space):
            return rows
    return None


def _is(space_id: str, space: Space) -> bool:
    if space_id == FIRST_SHOWCASE:
        return space.id == people.showcase().id
    return space_id == space.id


def _may_be(workspace: Workspace, space_id: str, space: Space) -> bool:
    """A space that was built on demand had another id each time, so only saved ones are known."""
    if _is(space_id, space):
        return True
    known = {FIRST_SHOWCASE, people.showcase().id}
    known.update(entry.id for entry in workspace.entries("models"))
    return space_id not in known and space.id not in known


def _known_members(earlier: EarlierNames, space: Space) -> Match | None:
    if earlier.clusters_id == FIRST_SHIPPED_CLUSTERS:
        ids = _first_release()["shipped_ids"].astype(np.intp)
        clusters = _in_todays_showcase(Clusters(np.arange(len(ids)), ids), space)
        return Match(earlier.clusters_id, clusters, ClusterSettings(), len(ids))
    if not earlier.rows or not (earlier.texts_id or _is(earlier.space_id, space)):
        return None
    clusters = Clusters(np.array(earlier.rows, np.intp), np.array(earlier.ids, np.intp))
    if earlier.space_id == FIRST_SHOWCASE:
        clusters = _in_todays_showcase(clusters, space)
    return Match(earlier.clusters_id, clusters, settings=None, top=None)


@cache
def _first_release() -> dict[str, Any]:
    with np.load(FIRST_SHOWCASE_FILE) as file:
        return dict(file)


def _kept_rows(showcase: Space) -> Rows:
    """The row that each of today's words had in the first showcase."""
    removed = _first_release()["removed_rows"]
    return np.delete(np.arange(len(showcase) + len(removed)), removed)


def _first_showcase(showcase: Space) -> Space:
    removed = _first_release()["removed_rows"]
    vectors = np.empty((len(showcase) + len(removed), showcase.dim), np.float32)
    vectors[_kept_rows(showcase)] = showcase.vectors
    vectors[removed] = _first_release()["removed_vectors"]
    return Space([""] * len(vectors), vectors)


def _in_todays_showcase(clusters: Clusters, showcase: Space) -> Clusters:
    kept = _kept_rows(showcase)
    still_here = np.isin(clusters.rows, kept)
    rows = np.searchsorted(kept, clusters.rows[still_here])
    return replace(clusters, rows=rows, ids=clusters.ids[still_here])
