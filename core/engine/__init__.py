"""Running the learning rule, and going back to any moment of a run."""
