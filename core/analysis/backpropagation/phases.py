"""The four phases of an update. During the first three, the cursor is still before it."""

from typing import Literal

Phase = Literal["forward", "error", "backward", "update"]
PHASES: tuple[Phase, ...] = "forward", "error", "backward", "update"
UNDER_WAY = PHASES[:3]


def phases_done(step: int, phase: Phase | None) -> int:
    """Since the start of the run."""
    return 4 * step + (PHASES.index(phase) + 1 if phase in UNDER_WAY else 0)


def after_phases(count: int) -> tuple[int, Phase]:
    """The cursor and the phase, so many phases from the start."""
    return count // 4, PHASES[count % 4 - 1]
