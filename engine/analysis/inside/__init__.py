"""Word2vec slowed down, so that each step can be seen."""
