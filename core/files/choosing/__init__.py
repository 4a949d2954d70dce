"""Which columns, classes and rows of a table make the points. Start at `choosing.py`."""
