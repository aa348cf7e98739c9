"""Named groupings and selections: keeping them with their members, and opening them again."""

import numpy as np
from msgspec.structs import replace

from lexiscope.engine.analysis.clusters.grouping import Clusters, ClusterSettings
from lexiscope.engine.analysis.projection.subset import Rows, Subset, documents_of, placed_rows
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.flows.clusters import Clustering
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.groupings import NamedGrouping, Selection
from lexiscope.engine.workspace.store import Workspace

NAMES_IN_TITLE = 3


def texts_id_of(space: Space, corpus: Corpus | None) -> str:
    """Groupings of documents belong to their texts, whichever method placed them."""
    if space.kind == "documents" and corpus is not None:
        return corpus.texts_id
    return ""


def grouping_id(space: Space, corpus: Corpus | None, clusters: Clusters) -> str:
    """The same members give the same id, whatever settings found them."""
    subject = texts_id_of(space, corpus) or space.id
    return fingerprint(subject, clusters.rows.astype(np.int64), clusters.ids.astype(np.int64))


def as_record(
    space: Space,
    corpus: Corpus | None,
    clusters: Clusters,
    names: dict[int, str],
    top: int | None,
    settings: ClusterSettings | None,
) -> NamedGrouping:
    record = NamedGrouping(
        id=grouping_id(space, corpus, clusters),
        space_id=space.id,
        texts_id=texts_id_of(space, corpus),
        members=[_members(space, rows) for rows in clusters.members],
        unclustered=_members(space, clusters.rows[clusters.ids < 0]),
        names=names,
        top=top,
        joins=[] if clusters.joins is None else [tuple(join) for join in clusters.joins.tolist()],
    )
    if settings is None:
        return record
    return replace(record, method=settings.method, k=settings.k, smallest=settings.smallest)


def name_cluster(
    workspace: Workspace,
    space: Space,
    corpus: Corpus | None,
    shown: Clustering,
    record: NamedGrouping | None,
    number: int,
    name: str,
) -> None:
    """Name a cluster, by number from 1. `record` is the grouping that `shown` has its names from.

    An empty name brings the automatic one back, and a grouping with no names left is dropped.
    """
    if record is None:
        record = as_record(space, corpus, shown.clusters, {}, shown.items.top, shown.settings)
    latest = workspace.decision(NamedGrouping, record.key) or record
    names = latest.names | {number - 1: name.strip()}
    names = {at: given for at, given in names.items() if given}
    if names:
        workspace.record(replace(latest, names=names))
    else:
        workspace.withdraw(latest)


def named_groupings(
    workspace: Workspace, space: Space, corpus: Corpus | None
) -> list[NamedGrouping]:
    """The groupings of this space's words, or of its documents."""
    subjects = {space.id, texts_id_of(space, corpus)}
    found = [
        record
        for record in workspace.decisions(NamedGrouping)
        if (record.texts_id or record.space_id) in subjects
    ]
    return sorted(found, key=title_of)


def title_of(record: NamedGrouping) -> str:
    names = [name for _, name in sorted(record.names.items())]
    listed = ", ".join(names[:NAMES_IN_TITLE])
    if len(names) > NAMES_IN_TITLE:
        listed += ", …"
    count = len(record.members)
    return f"{listed} ({count} {'cluster' if count == 1 else 'clusters'})"


def settings_of(record: NamedGrouping) -> ClusterSettings | None:
    if not record.method:
        return None
    return ClusterSettings(record.method, record.k, record.smallest)


def grouping_for(
    records: list[NamedGrouping], space: Space, corpus: Corpus | None, found: Clustering
) -> NamedGrouping | None:
    """The grouping with these very members. Failing that, the one that was named at these very
    settings, which another computer or an earlier version may have clustered a little otherwise."""
    if not records:
        return None
    wanted = grouping_id(space, corpus, found.clusters)
    for record in records:
        if record.id == wanted:
            return record
    for record in records:
        same_rows = record.top is not None and record.top == found.items.top
        if record.space_id == space.id and same_rows and settings_of(record) == found.settings:
            return record
    return None


def reopened(space: Space, record: NamedGrouping) -> tuple[Subset, Clusters]:
    """The rows that were clustered, and the clusters as they were when they were named."""
    groups = [_rows(space, members) for members in record.members]
    subset: Subset
    if record.top is None:
        subset = np.unique(np.concatenate([*groups, _rows(space, record.unclustered)]))
    else:
        subset = record.top
    ids = np.full(len(space), -1)
    for number, rows in enumerate(groups):
        ids[rows] = number
    placed, _ = placed_rows(space, subset)
    joins = np.array(record.joins) if record.joins else None
    return subset, Clusters(placed, ids[placed], joins=joins)


def keep_selection(workspace: Workspace, space: Space, rows: Rows) -> str:
    """Store some rows, and return the name by which an address can ask for them."""
    rows = np.unique(rows).astype(np.int64)
    name = fingerprint(rows)[:10]
    workspace.record(Selection(space.id, name, rows.tolist()))
    return name


def _members(space: Space, rows: Rows) -> list[str | int]:
    if space.kind == "words":
        return [space.labels[row] for row in rows.tolist()]
    return list(documents_of(space, rows).tolist())


def _rows(space: Space, members: list[str | int]) -> Rows:
    if space.kind == "words":
        rows = [space.index[str(word)] for word in members if word in space.index]
        return np.array(rows, np.intp)
    return np.flatnonzero(np.isin(documents_of(space, np.arange(len(space))), members))
