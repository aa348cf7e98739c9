"""What people decide, as typed records that last: one kind to a file."""
