"""Writing tables, and any file whole or not at all."""
