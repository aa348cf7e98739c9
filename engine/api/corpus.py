"""`lx.Corpus`: a corpus, and everything that the Corpus page shows of it."""

from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.groups import concordance
from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import CorpusHandle
from lexiscope.engine.corpus import ordering, sheets
from lexiscope.engine.corpus.columns import column_named
from lexiscope.engine.corpus.languages import language_name
from lexiscope.engine.corpus.options import changed_tokeniser
from lexiscope.engine.corpus.reading import retokenised
from lexiscope.engine.corpus.tokeniser import NUMBER_CHOICES
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows import corpus_contents as contents

if TYPE_CHECKING:
    import pandas as pd

SWITCHES = ("keep_case", "drop_stop_words", "stem", "keep_markup")


class Corpus(CorpusHandle):
    """Documents, their metadata and their words. Make one with `lx.read` or `lx.from_texts`."""

    def __len__(self) -> int:
        return len(self._corpus)

    def __repr__(self) -> str:
        facts = [self.summary, language_name(self.language)]
        if self.notes:
            facts.append(f"{len(self.notes)} note(s) in .notes")
        return f"<Corpus: {' · '.join(facts)}>"

    @property
    def id(self) -> str:
        """The same for the same files and options, in the app, a command or Python."""
        return self._corpus.id

    @property
    def summary(self) -> str:
        """How many documents, words and different words there are."""
        return contents.size_in_words(self._corpus)

    @property
    def language(self) -> str:
        """The code of the language whose rules cut the text into words."""
        return self._corpus.tokeniser.language

    @property
    def notes(self) -> list[str]:
        """What was guessed or left out in reading."""
        return list(self._corpus.notes)

    @property
    def reading(self) -> dict[str, Any]:
        """The "files", and the options with which `lx.read` gives this corpus again."""
        return dict(self._corpus.reading)

    @property
    def texts(self) -> list[str]:
        """Each document's source text."""
        return list(self._corpus.texts.to_pylist())

    @property
    def documents(self) -> "pd.DataFrame":
        """Each document's text, then its metadata."""
        return contents.all_documents(self._corpus)

    @property
    def metadata(self) -> "pd.DataFrame":
        """A row for each document, with every cell as text."""
        return self.documents.iloc[:, 1:]

    @property
    def rows(self) -> list[int]:
        """Each document's row in its sheet; or its number from 1, if it is not from one sheet."""
        return list(sheets.row_numbers(self._corpus).tolist())

    @property
    def word_counts(self) -> "pd.DataFrame":
        """Every word with its count, the commonest first."""
        return contents.word_counts(self._corpus)

    def field(self, column: str) -> "pd.Series":
        """A column of metadata as categories, ordered if it holds numbers, years or dates."""
        import pandas as pd

        name = column_named(self._corpus.metadata, arguments.instance(column, str, "column"))
        field = ordering.field_of(self._corpus, name)
        categories = pd.Categorical.from_codes(field.codes, field.values, ordered=field.ordered)
        return pd.Series(categories, name=name)

    def frequencies(self, with_stop_words: bool = True) -> contents.Frequencies:
        """Zipf's curve as `.figure`, the commonest words as `.bars`, and all counts as `.table`."""
        arguments.instance(with_stop_words, bool, "with_stop_words")
        return contents.frequencies(self._corpus, with_stop_words)

    def preview(self, start: int = 0, count: int = 6) -> "pd.DataFrame":
        """`count` documents in short, after the first `start`."""
        start = arguments.whole_number(start, "start", 0, len(self) - 1)
        return contents.preview(self._corpus, start, arguments.whole_number(count, "count"))

    def usage(self, word: str) -> contents.Usage:
        """The count and rank of a word or phrase, and how many documents have it."""
        return contents.usage(self._corpus, arguments.instance(word, str, "word"))

    def sentences(self, *words: str, limit: int = 10) -> "pd.DataFrame":
        """Sentences that hold a word or phrase, or several of them close together."""
        if not arguments.strings(words, "words"):
            raise Refusal("Give a word to look for.")
        limit = arguments.whole_number(limit, "limit")
        return concordance.sentence_table(self._corpus, *words, limit=limit)

    def tokens(self, text: str, **words: Any) -> "pd.DataFrame":
        """The word that each piece of a text becomes. `words` try other options of `lx.read`."""
        tokeniser = changed_tokeniser(self._corpus.tokeniser, checked_word_options(words))
        return contents.token_table(self._corpus, arguments.instance(text, str, "text"), tokeniser)

    def with_words(self, **words: Any) -> "Corpus":
        """The same documents, cut into words with other options of `lx.read`, such as `stem`."""
        tokeniser = changed_tokeniser(self._corpus.tokeniser, checked_word_options(words))
        return Corpus(retokenised(self._corpus, tokeniser))


def checked_word_options(given: dict[str, Any]) -> dict[str, Any]:
    """The options that say how text is cut into words, without those left at None."""
    options: dict[str, Any] = {}
    for name, value in given.items():
        if name not in ("language", "numbers", "stop_words", *SWITCHES):
            raise Refusal(f"There is no option {name}. See help(lx.read) for those there are.")
        if value is None:
            continue
        if name == "language":
            options[name] = arguments.instance(value, str, name)
        elif name == "numbers":
            options[name] = arguments.one_of(value, NUMBER_CHOICES, name)
        elif name == "stop_words":
            options[name] = arguments.strings(value, name)
        else:
            options[name] = arguments.instance(value, bool, name)
    return options
