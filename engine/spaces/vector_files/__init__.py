"""Vectors in and out: word2vec, GloVe, fastText, Projector TSV, tables and NumPy arrays."""
