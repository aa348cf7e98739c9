"""MiniLM's vectors for a few typed texts, as calls that a worker can make."""

from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.spaces.transformers.encoder import Dense, Use
from lexiscope.engine.spaces.transformers.minilm import encoder

A_FEW_TEXTS = Cost(0.5, 2e8)


@costs(lambda uses: A_FEW_TEXTS)
def use_vectors(uses: list[Use]) -> Dense:
    """Layers x uses x dimensions."""
    return encoder().layer_by_layer(uses)


@costs(lambda texts: A_FEW_TEXTS)
def text_vectors(texts: list[str]) -> Dense:
    """Zeros for a text of which it knows no piece."""
    return encoder().embed(texts)
