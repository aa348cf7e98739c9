"""The methods of `lx.Space` for search and near-duplicates."""

from typing import TYPE_CHECKING, Any

from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import SpaceHandle, space_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.errors import Refusal
from lexiscope.engine.running import running_here

if TYPE_CHECKING:
    from lexiscope.engine.flows.searching import Matches, NearDuplicates
    from lexiscope.engine.spaces.documents.collection import Collection


class DocumentMethods(SpaceHandle):
    def search(self, query: str, top: int = 5) -> "Matches":
        """The documents nearest to a query. The `table` has the words that carried each match."""
        from lexiscope.engine.flows.searching import search

        query = arguments.instance(query, str, "query")
        return search(self._collection(), query, arguments.whole_number(top, "top"))

    def duplicates(self, least: float = 0.85) -> "NearDuplicates":
        """Groups of documents that a chain of cosines of at least `least` joins."""
        from lexiscope.engine.flows.searching import find_duplicates

        least = arguments.number(least, "least", 0, 1)
        with progress_bar() as progress:
            return find_duplicates(self._collection(), least, running_here(progress))

    def place(self, texts: str | list[str]) -> Any:
        """New texts' vectors in this space of documents, a row for each. Nothing is refitted."""
        texts = arguments.strings(texts, "texts")
        if not texts:
            raise Refusal("texts is empty. Give one text or more.")
        return self._collection().embed(texts)

    def _collection(self) -> "Collection":
        from lexiscope.engine.flows.embedding import collection_of

        if self._space.kind != "documents":
            raise Refusal("This is a space of words. Make one of documents with lx.embed.")
        if self._corpus is None:
            raise Refusal("The texts of these documents are not at hand. Embed the corpus again.")
        words = self._parents.get("words")
        return collection_of(self._corpus, self._space, None if words is None else space_in(words))
