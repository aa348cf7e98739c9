"""What a contextual model makes of words: their senses, and what they attend to."""
