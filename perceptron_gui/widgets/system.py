"""The operating system, where its users expect something of their own."""

import sys

MAC = sys.platform == "darwin"


def complain(message: str) -> None:
    """One line on standard error, without Qt. From the Start menu there is none, so a box."""
    if sys.platform == "win32" and sys.stderr is None:
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, message, "Perceptron Lab", 0)
    else:
        print(f"perceptron-gui: {' '.join(message.splitlines())}", file=sys.stderr, flush=True)
