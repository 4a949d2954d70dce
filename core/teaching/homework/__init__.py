"""A small problem for each student of a class."""
