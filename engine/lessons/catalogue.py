"""The table of exhibits. A line here lets any lesson say `show = "name"`."""

from lexiscope.engine.lessons.exhibit import Exhibit
from lexiscope.engine.lessons.exhibits import (
    contextual,
    counts,
    directions,
    network,
    numbers,
    rules,
    sentences,
)

EXHIBITS: dict[str, Exhibit] = {
    exhibit.__name__: exhibit
    for exhibit in (
        numbers.features,
        numbers.one_hot,
        numbers.regression,
        numbers.boundary,
        numbers.two_vectors,
        numbers.kernel,
        rules.keyword_rule,
        rules.thesaurus,
        rules.coverage,
        counts.bag,
        counts.tf_idf,
        counts.relatedness,
        counts.counted_neighbours,
        counts.cooccurrence,
        counts.low_rank,
        network.pairs,
        network.lookup,
        network.training,
        network.predicted,
        network.phrases,
        network.subsampling,
        network.negatives,
        network.weights_touched,
        directions.dense_vectors,
        directions.word_neighbours,
        directions.analogy_by_hand,
        directions.analogy,
        directions.emerging,
        directions.family,
        directions.axes,
        directions.bias,
        sentences.word_weights,
        sentences.sentence_cosines,
        sentences.search,
        sentences.categories,
        sentences.nearest_definition,
        contextual.two_senses,
        contextual.word_order,
        contextual.attention,
    )
}
WIDE = {network.training}  # these need the whole width of the page
