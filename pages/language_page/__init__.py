"""What only the Language models page uses."""
