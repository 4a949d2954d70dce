"""Lessons, their tasks, and checking a student's trace."""
