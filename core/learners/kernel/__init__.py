"""The perceptron in its dual form, where a kernel stands for the dot product."""
