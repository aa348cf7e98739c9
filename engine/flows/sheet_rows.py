"""Some documents as a table that names each one's row in the sheet and carries its columns."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from lexiscope.engine.corpus.arrays import to_arrow
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.sheets.added_columns import free_names

if TYPE_CHECKING:
    import pandas as pd


def rows_table(corpus: Corpus, documents: Any, found: Mapping[str, Any]) -> "pd.DataFrame":
    """`row`, the whole `text`, what was `found` about each, and then the sheet's other columns."""
    import pandas as pd

    documents = np.asarray(documents, np.intp)
    chosen = corpus.documents.take(to_arrow(documents))
    columns = {"row": row_numbers(corpus)[documents], "text": chosen.column(0).to_pylist()}
    columns |= found
    names = free_names(columns, chosen.column_names[1:], [])
    for name, column in zip(names, chosen.columns[1:], strict=True):
        columns[name] = column.to_pylist()
    return pd.DataFrame(columns)
