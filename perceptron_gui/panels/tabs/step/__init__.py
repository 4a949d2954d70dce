"""The Step tab and its cards."""
