"""Whether a line can separate the points. Start at `verdict.py`."""
