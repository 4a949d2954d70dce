"""The user's work and its files: what is open, opening, saving, and the copy against a crash."""
