"""The perceptron, its data and its explanations. Nothing here imports Qt."""
