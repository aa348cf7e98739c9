"""Dense spaces learnt by predicting words: word2vec and its relatives."""
