"""Gradient descent, for one neuron or a network."""
