"""The perceptron. Its learning rule is in `learning.py`."""
