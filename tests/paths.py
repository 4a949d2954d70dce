from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RELEASED = ROOT / "tests" / "released"
"""Files as the released app wrote them. They never change."""
