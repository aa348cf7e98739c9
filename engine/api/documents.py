"""`lx.embed` and `lx.categorise`."""

__all__: list[str] = []
