"""Hulls, half-planes and exact decimals."""
