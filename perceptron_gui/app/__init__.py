"""The main window, its commands, and opening and saving."""
