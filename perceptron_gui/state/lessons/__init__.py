"""Scenes, the open lesson, its edits, and presenting it."""
