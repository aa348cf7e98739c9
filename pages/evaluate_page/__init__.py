"""What only the Evaluate page uses."""
