"""One step, worked as on paper: each class's score, the winner, and the lines that move."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from core.data.dataset import Dataset
from core.data.names import point_name
from core.learners.common.mistakes.text.sums import answer_note, closing_notes
from core.learners.common.notation import class_text
from core.learners.common.run import Moment, Visit
from core.learners.common.text.sums import MOST_TERMS, leading, start_sums
from core.learners.multiclass.run import MulticlassRun
from core.text.decimals import Value
from core.text.numbers import ALL_DIGITS, counted, equals, factor, figure, vector
from core.text.sums import Row, Span, Sums, class_role, times

MOST_WORKED, MOST_LISTED, MOST_MOVED = 3, 12, 3
"""With more classes than these, scores are only listed, and then only the highest."""


@dataclass(frozen=True)
class Contest:
    """The classes' scores for one point."""

    visit: Visit

    @property
    def run(self) -> MulticlassRun:
        return cast(MulticlassRun, self.visit.run)

    @cached_property
    def scores(self) -> tuple[Value, ...]:
        return self.run.scores(self.visit.earlier, self.visit.point)

    @cached_property
    def leaders(self) -> list[int]:
        """The classes with the highest score."""
        highest = max(self.scores)
        return [k for k, score in enumerate(self.scores) if score == highest]

    @property
    def winner(self) -> int | None:
        tied = len(self.leaders) > 1 and self.run.rule.rivals == "all"
        return None if tied else self.leaders[0]

    @property
    def rivals(self) -> list[int]:
        """The classes that lose the point."""
        label, scores = self.visit.label, self.scores
        if self.run.rule.rivals == "best":
            return [k for k in self.leaders[:1] if k != label]
        return [k for k, score in enumerate(scores) if k != label and score >= scores[label]]


@dataclass(frozen=True)
class _Writer:
    contest: Contest
    dataset: Dataset

    def name(self, label: int) -> str:
        return class_text(self.dataset, self.contest.run.rule, label)

    def named(self, label: int, after: str = "") -> Span:
        return Span(self.name(label) + after, class_role(label))

    def written(self, line: Sequence[Value]) -> Sequence[Value]:
        return line if self.contest.run.rule.bias else line[:-1]

    def point(self) -> Row:
        visit = self.contest.visit
        given = f"x {equals(leading(visit.x))} {vector(visit.x, most=MOST_TERMS)}, class "
        return "point", [Span(given), self.named(visit.label)]

    def headline(self) -> str:
        contest, visit = self.contest, self.contest.visit
        point, own = point_name(self.dataset, visit.point), self.name(visit.label)
        if not visit.updated:
            return f"{point} goes to its own class, so nothing changes"
        moves = f"so {counted(len(contest.rivals) + 1, 'line')} move"
        if contest.winner is None:
            return f"{point} ends in a tie, a mistake, {moves}"
        return f"{point} was taken for {self.name(contest.winner)}, not {own}, {moves}"

    def scores(self) -> list[Row]:
        scores, visit = self.contest.scores, self.contest.visit
        if len(scores) <= MOST_WORKED and len(visit.x) < MOST_TERMS:
            return [("scores" * (k == 0), self._worked(k)) for k in range(len(scores))]
        highest = sorted(range(len(scores)), key=lambda k: -scores[k])[: MOST_LISTED - 1]
        listed = range(len(scores)) if len(scores) <= MOST_LISTED else {*highest, visit.label}
        spans = []
        for k in sorted(listed):
            value = Span(figure(scores[k]), "strong" if k in self.contest.leaders else "plain")
            spans += [Span(",  "), self.named(k, ":\u00a0"), value]
        others = len(scores) - len(listed)
        return [("scores", [*spans[1:], Span(f"; {others} more are no higher" * bool(others))])]

    def _worked(self, label: int) -> list[Span]:
        visit, score = self.contest.visit, self.contest.scores[label]
        line = self.written(self.contest.run.line(visit.earlier, label))
        terms = [times(factor(w), factor(x)) for w, x in zip(line, visit.x, strict=False)]
        text = " + ".join([*terms, *map(factor, line[len(terms) :])])
        value = Span(figure(score), "strong" if label in self.contest.leaders else "plain")
        return [self.named(label, ": "), Span(f"{text} {equals((*line, *visit.x, score))} "), value]

    def result(self) -> Row:
        contest = self.contest
        verdict = Span("wrong" if contest.visit.updated else "right", "strong")
        if contest.winner is None:
            return "winner", [Span("none, for the highest score is shared: "), verdict]
        tie = ", the first in a tie" * (len(contest.leaders) > 1)
        return "winner", [self.named(contest.winner), Span(f"{tie}: "), verdict]

    def updates(self) -> list[Row]:
        visit, rivals = self.contest.visit, self.contest.rivals
        rows = [("update", self._moved(visit.label, "+"))]
        rows += [("", self._moved(k, "−")) for k in rivals[: MOST_MOVED - 1]]
        if more := len(rivals[MOST_MOVED - 1 :]):
            rows.append(("", [Span(f"and the same from {counted(more, 'more class')}")]))
        return rows

    def _moved(self, label: int, sign: str) -> list[Span]:
        run, visit = self.contest.run, self.contest.visit
        before, after = (self.written(run.line(visit.earlier + n, label)) for n in (0, 1))
        pull = vector(self.written((*visit.x, float(run.rule.learns_bias))), most=MOST_TERMS)
        return [
            self.named(label, ": "),
            Span(f"{vector(before, most=MOST_TERMS)} {sign} "),
            Span(times(figure(run.rule.rate) * (run.rule.rate != 1), pull), "change"),
            Span(f" {equals((*leading(before), *leading(after)))} "),
            Span(vector(after, most=MOST_TERMS), "strong"),
        ]


def sums_of(moment: Moment, dataset: Dataset) -> Sums:
    if (visit := moment.visit) is None:
        return start_sums(moment, dataset)
    writer = _Writer(Contest(visit), dataset)
    rows = [writer.point(), *writer.scores(), writer.result()]
    rows += writer.updates() if visit.updated else []
    return Sums(writer.headline(), rows, " ".join(closing_notes(moment)))


def question_of(visit: Visit, dataset: Dataset) -> Sums:
    writer, run = _Writer(Contest(visit), dataset), cast(MulticlassRun, visit.run)
    rows = [writer.point()]
    for k in range(min(run.points.classes, MOST_LISTED)):
        line = vector(writer.written(run.line(visit.earlier, k)), 6, MOST_TERMS)
        rows.append(("now" * (k == 0), [writer.named(k, ": "), Span(line)]))
    rows.append(("rate", [Span(figure(run.rule.rate, ALL_DIGITS))]))
    return Sums(f"{point_name(dataset, visit.point)} is next", rows, answer_note(run))
