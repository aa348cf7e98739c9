"""Models of the next word: training them, and what they guess, write and remember."""
