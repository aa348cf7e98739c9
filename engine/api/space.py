"""`lx.Space`: labelled vectors, and every question that can be put to them."""

from typing import Any

from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.analysis.similarity.unseen import including
from lexiscope.engine.api import arguments
from lexiscope.engine.api.space_analogies import AnalogyMethods
from lexiscope.engine.api.space_documents import DocumentMethods
from lexiscope.engine.api.space_files import FileMethods
from lexiscope.engine.api.space_maps import MapMethods
from lexiscope.engine.api.space_similarity import SimilarityMethods
from lexiscope.engine.api.space_training import TrainingMethods
from lexiscope.engine.spaces.methods import title_of


class Space(
    SimilarityMethods, AnalogyMethods, MapMethods, DocumentMethods, TrainingMethods, FileMethods
):
    """Row `i` of `vectors` belongs to `labels[i]`, a word or a document."""

    @property
    def id(self) -> str:
        """Equal inputs give equal ids."""
        return self._space.id

    @property
    def labels(self) -> list[str]:
        return list(self._space.labels)

    @property
    def vectors(self) -> Any:
        """A read-only NumPy array, or for a counted space a copy of its SciPy sparse array."""
        if self._space.is_sparse:
            return self._space.vectors.copy()
        view = self._space.vectors.view()
        view.flags.writeable = False
        return view

    @property
    def kind(self) -> str:
        """What the rows are: "words" or "documents"."""
        return self._space.kind

    @property
    def dim(self) -> int:
        return self._space.dim

    @property
    def method(self) -> str:
        return self._space.method

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting that it was made with, the defaults included."""
        return dict(self._space.settings)

    @property
    def notes(self) -> list[str]:
        """Whatever was adjusted or left out in making it."""
        return list(self._space.notes)

    def __len__(self) -> int:
        return len(self._space)

    def __iter__(self) -> Any:
        return iter(self._space.labels)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and find(self._space, word) is not None

    def __getitem__(self, word: str) -> Any:
        space, row = including(self._space, arguments.instance(word, str, "word"), self._corpus)
        return space.dense([row])[0]

    def __repr__(self) -> str:
        size = f"{len(self):,} {self.kind} in {self.dim:,} dimensions"
        return f"<Space: {title_of(self.method)}, {size}>"
