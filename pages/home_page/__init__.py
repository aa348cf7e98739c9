"""What only the Home page uses."""
