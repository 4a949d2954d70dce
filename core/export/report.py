"""The answer at the end of a run, as text and as JSON."""

import numpy as np

from core.analysis import outcome
from core.analysis.answer import Answer
from core.analysis.verdict.words import verdict_text
from core.data.points import NO_CLASS, POSITIVE
from core.data.transform import MAX_FEATURES
from core.learners.common.notation import class_text, weights_text
from core.learners.common.rule import Need
from core.learners.registry import learner_of
from core.text.columns import not_used
from core.text.numbers import ALL_DIGITS, counted, figure, vector

_OF_CLASSES = "positives", "positive_class", "wrong", "accuracy", "test_wrong"


def _features(answer: Answer) -> list[str]:
    return answer.run.space.transform.names([column.name for column in answer.dataset.features])


def _figures(answer: Answer) -> tuple[float | None, float | None, float | None]:
    """The margin, the best possible one, and the mistake bound."""
    margin, verdict = answer.shown.margin, answer.verdict
    best = verdict.max_margin if verdict else None
    return margin.distance if margin else None, best, answer.mistake_bound


def report_json(answer: Answer) -> dict[str, object]:
    dataset, run, shown = answer.dataset, answer.run, answer.shown
    line = shown.classifier.line
    facts: dict[str, object] = {
        "points": len(run.points),
        "positives": run.points.count(POSITIVE),
        "skipped": dataset.skipped,
        "features": _features(answer),
        "unused": dataset.unused,
        "positive_class": dataset.class_name(POSITIVE),
        "weights": line and [float(weight) for weight in line.own[:-1]],
        "bias": line and float(line.own[-1]),
        "updates": run.updates,
        "passes": run.end.passes,
        "converged": run.converged,
        "wrong": shown.wrong,
        "accuracy": shown.accuracy,
        "arithmetic": "exact" if run.exact else "float",
        "separable": answer.verdict and answer.verdict.separable,
        **dict(zip(("margin", "max_margin", "mistake_bound"), _figures(answer), strict=True)),
        "layers": [layer.table.tolist() for layer in shown.classifier.layers] or None,
        "loss": answer.moment.loss,
        **(_classes_json(answer) if Need.CLASS_SCORES in run.offers else {"classes": None}),
        "alphas": None,
        **learner_of(run.rule).facts(run),
        **(answer.alternative.facts if answer.alternative else {}),
    }
    if len(asked := dataset.to_predict):
        labels = (answer.asked_rows.get(row, NO_CLASS) for row in asked.rows.tolist())
        facts["predictions"] = [
            {"x": x, "class": outcome.predicted_class(answer, label)}
            | ({} if run.classifies else {"class": None, "outputs": answer.outputs(np.array(x))})
            for x, label in zip(asked.x.tolist(), labels, strict=True)
        ]
    if tested := len(dataset.test_points):
        facts |= {
            "test_points": tested,
            "test_wrong": shown.test_wrong,
            "test_loss": shown.test_loss,
        }
    if not run.classifies:
        facts |= {key: None for key in _OF_CLASSES if key in facts}
        facts["targets"] = [column.name for column in dataset.targets]
    return facts


def _classes_json(answer: Answer) -> dict[str, object]:
    shown, tested = answer.shown, len(answer.dataset.test_points)
    return {
        "positives": None,
        "positive_class": None,
        "classes": list(answer.dataset.classes),
        "confusion": shown.confusion.shown.tolist(),
    } | ({"test_confusion": shown.test_confusion.shown.tolist()} if tested else {})


def _classes_text(answer: Answer) -> str:
    dataset, run = answer.dataset, answer.run
    many = Need.CLASS_SCORES in run.offers
    if not run.classifies:
        return f"aiming at {', '.join(column.name for column in dataset.targets)}"
    return ", ".join(
        f"{run.points.count(label):,} in class {class_text(dataset, run.rule, label)}"
        for label in (range(run.points.classes) if many else [POSITIVE])
    )


def _confusion_lines(answer: Answer) -> list[str]:
    if Need.CLASS_SCORES not in answer.run.offers or not answer.shown.wrong:
        return []
    names, counts = answer.dataset.classes, answer.shown.confusion.shown.tolist()
    table = [["", *(*names, "none")[: len(counts[0])]]]
    table += [[name, *map(str, row)] for name, row in zip(names, counts, strict=True)]
    widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
    lines = ("  ".join(map(str.rjust, row, widths)) for row in table)
    return ["A row for each class, and a column for what it is taken for:", *lines]


def _weights(answer: Answer) -> list[str]:
    shown, units = answer.shown.classifier, answer.units_text
    if answer.run.dual and shown.line:
        w = vector(shown.line.weights[:-1], ALL_DIGITS, most=MAX_FEATURES)
        return [answer.weights_text(100_000), f"w = Σ α·y·x = {w}"]
    if shown.line or not shown.parts:
        return [answer.weights_text(100_000), *[f"These are {units}"] * bool(units)]
    scaled = ["The weights are for the standardised features"] * (shown.space.mean is not None)
    lines = shown.parts.items()
    return [f"{name}: {weights_text(answer.run.rule, w, 100_000)}" for name, w in lines] + scaled


def report_text(answer: Answer) -> str:
    dataset, run, shown, verdict = answer.dataset, answer.run, answer.shown, answer.verdict
    last = f"{answer.learned.wrong:,} wrong" + " with the last weights" * bool(answer.variant)
    last = last if run.classifies else answer.loss_text
    lines = [
        f"{counted(len(run.points), 'point')}, {_classes_text(answer)}; "
        f"features {', '.join(_features(answer))}",
        not_used(dataset.unused),
        outcome.second_bias_text(answer),
        *_weights(answer),
        outcome.variant_text(answer),
        outcome.accuracy_text(answer),
        f"{outcome.ending(run)}; {counted(run.updates, 'update')}, {last}; "
        f"{outcome.arithmetic_text(run)}",
        f"{outcome.OVERSHOT}. Try a smaller --rate, or --standardize" * run.overshot,
        verdict_text(run, verdict.separable, not run.converged) if verdict else "",
    ]
    lines += _confusion_lines(answer)
    if run.classifies and (tested := len(dataset.test_points)):
        loss = "" if shown.test_loss is None else f", loss {figure(shown.test_loss)}"
        lines.append(f"Test: {shown.test_wrong:,} of {tested:,} wrong{loss}")
    units = " (in standardised units)" * (run.space.mean is not None)
    names = f"Margin{units}", f"Best possible margin{units}", "Mistake bound"
    for name, value in zip(names, _figures(answer), strict=True):
        lines.append("" if value is None else f"{name}: {figure(value)}")
    return "\n".join(filter(None, lines + outcome.prediction_lines(answer)))
