"""The operating system, where its users expect something of their own."""

import sys

MAC = sys.platform == "darwin"
