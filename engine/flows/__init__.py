"""One function for each job of a user's. Pages, commands and the Python API all call these."""
