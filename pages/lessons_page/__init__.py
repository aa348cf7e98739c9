"""What only the Lessons page uses."""
