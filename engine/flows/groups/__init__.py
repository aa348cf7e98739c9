"""How groups and periods of a corpus differ in their words, and each word in its context."""
