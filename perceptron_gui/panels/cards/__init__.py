"""The cards that stand beside the plane while presenting."""
