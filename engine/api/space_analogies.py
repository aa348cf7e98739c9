"""The methods of `lx.Space` for analogies, sums, axes and bias."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from lexiscope.engine.analysis.analogies.solving import RULES
from lexiscope.engine.analysis.analogies.word_lists import split_pairs, split_words
from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import SpaceHandle
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows import analogies, bias, directions

if TYPE_CHECKING:
    import pandas as pd

Words = str | Iterable[str]  # a list, or "cat, dog, mouse"
Pairs = str | Iterable[Sequence[str]]  # a list of pairs, or "man:woman, king:queen"


class AnalogyMethods(SpaceHandle):
    def analogy(
        self, a: str, b: str, c: str, top: int = 10, rule: str = "3CosAdd"
    ) -> "pd.DataFrame":
        """a is to b as c is to what? Words and cosines, best first; "3CosMul" gives scores."""
        return self.explain_analogy(a, b, c, rule).best(arguments.whole_number(top, "top"))

    def explain_analogy(
        self, a: str, b: str, c: str, rule: str = "3CosAdd", among: int | None = None
    ) -> analogies.Analogy:
        """The same analogy with its arrows, and what a picture of it leaves out.

        With `among`, answers come from so many of the commonest words.
        """
        if among is not None:
            among = arguments.whole_number(among, "among")
        a, b, c = arguments.strings([a, b, c], "a, b and c")
        rule = arguments.one_of(rule, RULES, "rule")
        return analogies.analogy(self._space, a, b, c, rule, self._corpus, among)

    def arithmetic(self, text: str, top: int = 10, among: int | None = None) -> "pd.DataFrame":
        """The words nearest to a sum such as "paris - france + italy", and their cosines.

        With `among`, answers come from so many of the commonest words.
        """
        return self.explain_arithmetic(text, among).best(arguments.whole_number(top, "top"))

    def explain_arithmetic(self, text: str, among: int | None = None) -> analogies.WordSum:
        """The same sum with its arrows."""
        if among is not None:
            among = arguments.whole_number(among, "among")
        text = arguments.instance(text, str, "text")
        return analogies.word_sum(self._space, text, self._corpus, among)

    def family(self, pairs: Pairs) -> directions.Family:
        """Whether pairs share one step: each is answered by the mean step of the others."""
        return directions.family(self._space, _pairs(pairs, "pairs"))

    def axes(self, x: Pairs, y: Pairs = (), words: Words = ()) -> directions.Placed:
        """Words on one axis or two, each made of pairs that run from low to high."""
        return directions.place_on_axes(
            self._space, _pairs(x, "x"), _pairs(y, "y"), self._words(words, "words"), self._corpus
        )

    def odd_one_out(self, words: Words) -> directions.OddOneOut:
        """The word that is least like the mean of its group."""
        return directions.odd_one_out(self._space, self._words(words, "words"), self._corpus)

    def bias(
        self, x: Words, y: Words, a: Words, b: Words, names: Sequence[str] = ("X", "Y", "A", "B")
    ) -> bias.Bias:
        """Whether the targets x and y lean differently between the attributes a and b (WEAT)."""
        names = arguments.strings(names, "names")
        if len(names) != 4 or len(set(names)) != 4:
            raise Refusal("names must be four different names, for x, y, a and b.")
        lists = {
            name: self._words(words, name) for name, words in zip(names, (x, y, a, b), strict=True)
        }
        return bias.measure_bias(self._space, lists)

    def _words(self, words: Words, name: str) -> list[str]:
        if isinstance(words, str):
            return split_words(self._space, words)
        return arguments.strings(words, name)


def _pairs(pairs: Pairs, name: str) -> list[list[str]]:
    if isinstance(pairs, str):
        return split_pairs(pairs)
    remedy = f'{name} must be pairs of words, such as [("man", "woman")].'
    if not isinstance(pairs, Iterable):
        raise Refusal(remedy)
    listed = [arguments.strings(pair, name) for pair in pairs]
    if any(len(pair) != 2 for pair in listed):
        raise Refusal(remedy)
    return listed
