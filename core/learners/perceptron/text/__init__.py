"""The perceptron written out: sums, algorithm, trace, words and script."""
