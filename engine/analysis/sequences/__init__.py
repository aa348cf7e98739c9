"""Models that read words in order: n-grams and an LSTM."""
