"""What only the Documents page uses."""
