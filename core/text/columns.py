"""What is said of the columns that are not used, and of those that act as a bias."""

from collections.abc import Mapping, Sequence

from core.text.cells import quote


def not_used(reasons: Mapping[str, str], most: int = 12) -> str:
    """Columns that share a reason are named together, up to `most` of them."""
    groups: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        groups.setdefault(reason, []).append(name)
    parts = (f"{_listed(names, most)} ({reason})" for reason, names in groups.items())
    return f"Not used: {'; '.join(parts)}." if groups else ""


def second_bias(names: Sequence[str]) -> str:
    verb = "is the same for every point, so it acts" if len(names) == 1 else "never vary, and act"
    return f"{_listed(names, 3)} {verb} as a second bias." if names else ""


def _listed(names: Sequence[str], most: int) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quote, names[:most])) + more
