"""The perceptron for many classes: a line for each, and the highest score wins."""
