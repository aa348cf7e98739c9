"""Finding a word, its neighbours, and why they are near."""
