"""How good a space is, and how far its answers can be trusted."""
