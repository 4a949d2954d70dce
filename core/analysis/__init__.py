"""What is worked out about a run: the answer, the verdict, margins and comparisons."""
