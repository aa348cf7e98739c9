"""The tabs of Groups and time."""
