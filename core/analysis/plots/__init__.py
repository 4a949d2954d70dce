"""The numbers behind a run's curves, its losses and its third dimension."""
