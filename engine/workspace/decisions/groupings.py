"""Clusters that a person has named, and points that they have selected."""

from lexiscope.engine.workspace.decisions.decision import Decision


class NamedGrouping(Decision, frozen=True):
    """Clusters with their members, and the `names` given to some of them, by number from 0.

    `members` has each cluster's words, or its documents' numbers; `unclustered` were in none.
    Documents are tied to their `texts_id`, where the space has a corpus, and all else to the space.
    `top` is the number of first rows that were clustered, or None for a selection.
    `method`, `k` and `smallest` are the settings, and `joins` is a hierarchy's tree.
    """

    KIND = "groupings"

    id: str
    space_id: str
    members: list[list[str | int]]
    names: dict[int, str]
    texts_id: str = ""
    unclustered: list[str | int] = []
    top: int | None = None
    method: str = ""
    k: int | None = None
    smallest: int | None = None
    joins: list[tuple[float, float, float, float]] = []

    @property
    def key(self) -> str:
        return self.id

    @property
    def about(self) -> tuple[str, ...]:
        return (self.texts_id or self.space_id,)


class EarlierNames(Decision, frozen=True):
    """Cluster names from the first release, which kept them under a hash of the clusters.

    They become a `NamedGrouping` once their clusters are found. Where that release's cache still
    had the clusters, row `rows[i]` was in cluster `ids[i]`; where it had their space, and that was
    of documents, `texts_id` says which.
    """

    KIND = "earlier_names"

    clusters_id: str
    space_id: str
    names: dict[int, str]
    rows: list[int] = []
    ids: list[int] = []
    texts_id: str = ""

    @property
    def key(self) -> str:
        return f"{self.clusters_id} of {self.space_id}"

    @property
    def about(self) -> tuple[str, ...]:
        return (self.texts_id or self.space_id,)


class Selection(Decision, frozen=True):
    """Rows of a space. `name` stands for them in an address."""

    KIND = "selections"

    space_id: str
    name: str
    rows: list[int]

    @property
    def key(self) -> str:
        return f"{self.name} of {self.space_id}"

    @property
    def about(self) -> tuple[str, ...]:
        return (self.space_id,)
