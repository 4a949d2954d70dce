"""Explanations, as plain data that any view can show."""
