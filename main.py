"""Starts Perceptron Lab from a checkout."""

import sys

from perceptron_gui.cli import main

if __name__ == "__main__":
    sys.exit(main())
