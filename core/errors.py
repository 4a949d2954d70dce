"""The one error that users are meant to read."""


class InputError(Exception):
    """Bad input. The message is one line of plain text that names the cause."""

    def __init__(self, cause: str, advice: str = "") -> None:
        """`advice` speaks of the command line's options, so a dialog shows the cause alone."""
        super().__init__(f"{cause} {advice}" if advice else cause)
        self.cause, self.advice = cause, advice
