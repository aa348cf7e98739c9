"""`lx.load`."""

__all__: list[str] = []
