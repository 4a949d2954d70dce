"""The one error that users are meant to read."""


class InputError(Exception):
    """Bad input. The message is one line of plain text that names the cause."""
