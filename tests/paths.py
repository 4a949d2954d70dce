import shutil
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RELEASED = ROOT / "tests" / "released"
"""Files as the released app wrote them. They never change."""

copy_folder = partial(shutil.copytree, copy_function=shutil.copyfile)
"""The usual way needs CopyFile2 on Windows, which Wine 8 lacks."""
