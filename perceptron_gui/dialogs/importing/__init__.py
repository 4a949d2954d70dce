"""From a file or pasted text to points. Start at `import_table.py`."""
