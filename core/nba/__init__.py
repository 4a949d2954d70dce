"""NBA box scores: the files that people download, the bundled Finals, and a line in words."""

from core.nba.sample import finals

__all__ = ["finals"]
