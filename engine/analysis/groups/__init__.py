"""Words in their texts, and how parts of a corpus differ."""
