"""The exact search for a separating line. Start at `judge.py`."""
