"""Gradient descent written out: sums, algorithm, trace, words and script."""
