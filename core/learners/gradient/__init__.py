"""Gradient descent, for one neuron or a network. Its learning rule is in `learning.py`."""
