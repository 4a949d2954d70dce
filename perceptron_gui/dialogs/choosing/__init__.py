"""The controls that choose a table's columns, classes and rows, and their preview."""
