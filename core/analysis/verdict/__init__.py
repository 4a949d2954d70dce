"""Whether a line exists, and the convergence proof. Start at `verdict.py`."""
