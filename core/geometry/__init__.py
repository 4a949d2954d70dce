"""What can be said of points without training on them: whether a line exists, and how good."""
