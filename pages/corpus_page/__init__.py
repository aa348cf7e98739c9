"""What only the Corpus page uses."""
