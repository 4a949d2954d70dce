"""A run as a trace or a report."""
