"""What only the Analogies page uses."""
