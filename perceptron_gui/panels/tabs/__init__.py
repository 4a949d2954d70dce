"""The tabs beside the plane. A new one is a row in `registry.py`."""
