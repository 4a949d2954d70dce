"""What the sums of a step say alike under all these learners."""

from core.learners.common.run import Moment, Run
from core.text.numbers import counted

MOST_COMPARED = 5000
"""In a larger set, nobody follows which points an update broke."""


def closing_notes(moment: Moment) -> list[str]:
    run, visit, notes = moment.run, moment.visit, []
    if visit and visit.updated and (broken := _broken(moment)):
        notes.append(f"The update made {counted(broken, 'other point')} wrong.")
    if moment.stop and run.converged:
        why = "No point is wrong" if run.pass_steps is None else "A whole pass made no update"
        notes.append(f"{why}, so the run is over.")
    if run.space.mean is not None:
        notes.append("These sums are in standardised units.")
    return notes


def answer_note(run: Run) -> str:
    """For a question on the next step."""
    return "Answer in these standardised units, to three decimals." * (run.space.mean is not None)


def success_text(run: Run) -> str:
    if (passes := run.end.passes) is None:
        return f"Converged after {counted(run.updates, 'update')}"
    return f"Converged in {counted(passes, 'pass')}"


def _broken(moment: Moment) -> int:
    """How many points were right before this update and are wrong after it."""
    run = moment.run
    if len(run.points) > MOST_COMPARED:
        return 0
    earlier = run.wrong_points(moment.updates - 1)
    return len(set(moment.wrong_points.tolist()).difference(earlier.tolist()))
