"""How one classifier fares on the points. Start at `evaluation.py`."""
