"""`lx.evaluate`, and the other tests of a model."""

__all__: list[str] = []
