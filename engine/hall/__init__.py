"""A class that takes part: the lecturer's step, votes, the class's own texts, and homework."""
