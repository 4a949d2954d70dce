import re
from dataclasses import replace

import numpy as np
import pytest

from core.analysis.answer import Answer
from core.analysis.pictures import Pictures
from core.analysis.verdict.kernel_space import dimensions
from core.learners.registry import DEFAULT_RULE, train
from core.letters import letter
from core.teaching.storage import lesson_file

FILES = list(lesson_file.built_in().values())


class Facts:
    def __init__(self, scene):
        self.view = scene.view
        self.rule, self.points = scene.rule, scene.dataset.points
        self.run = train(self.points, scene.rule, scene.transform)
        self.now, self.end = self.run.at(scene.step), self.run.end
        self.answer = Answer.at_end(scene.dataset, self.run)
        self.verdict = self.answer.verdict
        self.size, self.wins = len(self.points), int(np.sum(self.points.y > 0))
        self.first = self.run.working(1)

    def at(self, moment):
        return replace(self.answer, moment=moment).shown


def drawn(facts, name, right=0):
    """The prediction for the scene's drawing, which must be this letter."""
    assert list(facts.view.drawing) == letter(name, right).ravel().tolist()
    return facts.answer.predict(np.array(facts.view.drawing))


def spoiled(facts):
    """How many labels differ from those of the scene before, which has the same places."""
    sound = lesson_file.load(FILES[10]).scenes[5].dataset.points
    assert np.array_equal(sound.x, facts.points.x)
    return np.sum(sound.labels != facts.points.labels)


# For each lesson and scene, what the engine says of each number in the caption, in order.
NUMBERS = [
    [
        lambda f: [*f.now.visit.x, *f.now.weights, f.now.visit.score],
        lambda f: [],
        lambda f: [],
        lambda f: [f.now.weights[2], f.now.wrong],
        lambda f: [],
    ],
    [
        lambda f: [f.wins, f.size],
        lambda f: [f.now.weights[2]],
        lambda f: [],
        lambda f: [f.now.updates, f.now.wrong],
        lambda f: [],
        lambda f: [f.end.passes, f.end.updates, *f.end.weights],
        lambda f: [],
    ],
    [
        lambda f: [],
        lambda f: [f.end.updates],
        lambda f: [*f.end.weights],
        lambda f: [f.end.updates],
        lambda f: [f.rule.rate, f.end.updates],
        lambda f: [f.end.updates, f.now.visit.score],
    ],
    [
        lambda f: [f.answer.shown.margin.distance, f.verdict.max_margin],
        lambda f: [],
        lambda f: [f.verdict.mistake_bound, f.end.updates],
        lambda f: [f.rule.first_row, f.end.updates],
        lambda f: [f.end.updates],
        lambda f: [f.end.updates],
    ],
    [
        lambda f: [f.wins, f.size],
        lambda f: [],
        lambda f: [f.end.updates, *f.end.weights[:2], f.answer.shown.margin.distance],
        lambda f: [f.verdict.max_margin],
        lambda f: [f.points.x[f.points.y > 0].min(), f.points.x[f.points.y < 0].max()],
        lambda f: [*f.end.weights[:2], f.end.weights[0] / f.end.weights[1]],
        lambda f: [f.end.passes, f.end.wrong, f.size],
        lambda f: [f.answer.alternative.facts["pocket_update"], f.answer.shown.wrong],
    ],
    [
        lambda f: [f.run.updates_by(f.run.cycle().last)],
        lambda f: [*f.verdict.meeting],
        lambda f: [f.end.updates],
        lambda f: [f.end.updates],
        lambda f: [],
    ],
    [lambda f: [*f.points.x.shape], lambda f: [], lambda f: [], lambda f: [f.end.updates]],
    [
        lambda f: [f.end.weights[2]],
        lambda f: [*set(f.answer.lift.spots(f.points.x)[:, 2])],
        lambda f: [*f.answer.lift.plane(f.end.classifier)[:3]],
        lambda f: [],
        lambda f: [f.size],
        lambda f: [f.end.updates],
        lambda f: sorted(set(f.answer.lift.spots(f.points.x)[:, 2]), reverse=True),
    ],
    [
        lambda f: [*Pictures(f.answer, f.view.picture_width).shape, f.points.x.shape[1]],
        lambda f: [],
        lambda f: [f.end.updates, f.size - f.end.wrong, drawn(f, "E").score],
        lambda f: [2, drawn(f, "E", right=2).score],
        lambda f: [],
        lambda f: [f.points.classes],
        lambda f: [f.end.updates],
    ],
    [
        lambda f: [f.points.classes],
        lambda f: [f.now.visit.point + 1, *f.run.scores(f.now.visit.earlier, f.now.visit.point)],
        lambda f: [f.end.updates],
        lambda f: [*set(f.run.scores(0, 0)), sum(any(w.weights) for w in f.now.classifier.lines)],
        lambda f: [*set(f.end.classifier.parts["B"][:2]), f.end.classifier.parts["B"][2]],
        lambda f: [f.points.classes, f.end.passes, f.end.wrong],
        lambda f: [f.end.wrong, f.size],
        lambda f: [f.end.passes],
        lambda f: [],
    ],
    [
        lambda f: [],
        lambda f: [*f.end.weights[:-1], *f.end.classifier.line.weights[:2]],
        lambda f: [],
        lambda f: [f.now.updates],
        lambda f: [f.rule.coef0, dimensions(f.run, f.run.dual), f.end.updates],
        lambda f: [f.rule.gamma, np.count_nonzero(f.end.classifier.alphas), f.size],
        lambda f: [spoiled(f), f.rule.gamma, f.end.wrong],
        lambda f: [],
    ],
    [
        lambda f: [f.now.passes, f.now.wrong, f.size],
        lambda f: [],
        lambda f: [f.now.visit.score, f.now.visit.y, f.now.visit.working.loss, f.rule.rate],
        lambda f: [],
        lambda f: [f.now.loss, f.end.loss],
        lambda f: [f.rule.rate],
        lambda f: [f.rule.rate, f.end.updates, f.end.loss],
        lambda f: [f.size],
        lambda f: [100 * f.now.visit.working.layers[0].outputs.item(), f.now.wrong, f.size],
        lambda f: [f.end.wrong],
    ],
    [
        lambda f: [],
        lambda f: [*f.points.x[0], *f.first.layers[0].outputs[0], *f.first.layers[1].outputs[0]],
        lambda f: [f.first.targets.item(), f.first.loss, f.first.layers[1].deltas.item()],
        lambda f: [*f.first.layers[0].deltas[0]],
        lambda f: [f.first.layers[0].slopes[0, 0]],
        lambda f: [len(f.now.weights), f.now.visit.before[0], f.now.weights[0]],
        lambda f: [],
        lambda f: [f.end.passes],
        lambda f: [f.end.loss],
        lambda f: [*set(f.rule.layers), len(f.now.weights)],
        lambda f: [f.now.passes, f.now.wrong, f.at(f.now).test_wrong],
        lambda f: [f.answer.shown.test_wrong],
    ],
]


@pytest.mark.parametrize(
    ("file", "numbers"), [*zip(FILES, NUMBERS, strict=True)], ids=[f.name for f in FILES]
)
def test_each_number_in_a_caption_is_what_the_engine_computes(file, numbers):
    for scene, expected in zip(lesson_file.load(file).scenes, numbers, strict=True):
        words = re.sub(r"0/1|±1|\b(1943|1958|1969|1986)\b", "", scene.caption).replace("−", "-")
        said = re.findall(r"-?\d+(?:,\d{3})*(?:\.(\d+))?(e-\d+)?", words)
        written = re.finditer(r"-?\d+(?:,\d{3})*(?:\.\d+)?(?:e-\d+)?", words)
        for (places, power), text, value in zip(said, written, expected(Facts(scene)), strict=True):
            assert (
                text[0].replace(",", "") == f"{float(value):.{len(places)}{'e' if power else 'f'}}"
            ), scene.caption


def test_what_the_captions_claim_in_words():
    scenes = [lesson_file.load(file).scenes for file in FILES]
    assert Facts(scenes[4][4]).run.converged, "field goals alone separate Boston's games"
    assert Facts(scenes[4][6]).verdict.separable is False
    assert all(Facts(scene).run.converged for scene in scenes[5][2:])
    assert np.sign(np.array(Facts(scenes[6][3]).end.weights[:4], float)).tolist() == [1, 1, -1, -1]
    assert drawn(Facts(scenes[8][3]), "E", right=2).label == 0, "the shifted E is called an X"
    many = Facts(scenes[8][6])
    assert (many.run.converged, drawn(many, "T").label) == (True, 2)
    assert many.answer.predict(letter("T", right=3).ravel()).label != 2
    assert max(Facts(scenes[4][7]).answer.shown.classifier.weights[:2]) < 0, "worse shooting wins"
    assert 2 * Facts(scenes[1][0]).end.updates == Facts(scenes[2][1]).end.updates
    assert scenes[2][2].pins[0].line == Facts(scenes[2][1]).end.weights
    assert scenes[4][5].pins[0].line == tuple(map(float, Facts(scenes[4][2]).end.weights))
    played = [scene for lesson in scenes[:7] for scene in lesson if scene.pace == "play"]
    assert [scene.until for scene in played] == [None] * 4, "these play to the end"
    assert "Made-up" in scenes[6][0].caption


def test_what_the_captions_on_gradient_descent_claim_in_words():
    losses, networks = ([*map(Facts, lesson_file.load(file).scenes)] for file in FILES[-2:])
    assert losses[0].verdict.separable is False
    second = losses[3].now.visit
    assert second.y * second.score > 0
    assert second.after != second.before, "a right point moves the line"
    zigzag = np.diff(losses[5].run.path(range(10))[:, 0])
    assert (zigzag[1:] * zigzag[:-1] < 0).all()
    assert losses[5].end.loss == pytest.approx(losses[4].end.loss, abs=0.01)
    assert (np.diff([*map(losses[6].run.loss, range(2, 6))]) > 0).all()
    learned, stuck, spirals, _, overfit = networks[7:]
    assert learned.end.wrong == spirals.end.wrong == overfit.end.wrong == 0 < stuck.end.wrong
    assert np.sum(np.abs(stuck.end.classifier.outputs(stuck.points.x)[-1] - 0.5) < 0.1) == 2
    assert train(stuck.points, stuck.rule.with_layers([3])).end.wrong == 0
    tested = overfit.answer.dataset.test_points
    assert overfit.end.classifier.loss(tested) > 2 * overfit.now.classifier.loss(tested)


def test_what_the_captions_on_classes_and_kernels_claim_in_words():
    classes, kernels = ([*map(Facts, lesson_file.load(file).scenes)] for file in FILES[9:11])
    before, after = (classes[1].run.at(step).classifier.parts for step in (7, 8))
    assert [name for name in before if before[name] != after[name]] == ["A", "B"]
    assert [each.run.converged for each in classes[2:8]] == [True, True, True, False, False, True]
    mixed = classes[5].answer.shown.confusion.counts * (1 - np.eye(5, 6))
    assert set(np.argwhere(mixed).flat) == {2, 3}
    plain = train(kernels[1].points, DEFAULT_RULE)
    assert plain.end.weights == kernels[1].end.classifier.line.weights
    assert kernels[3].verdict.separable is False
    assert not any(kernels[3].now.classifier.line.weights)
    assert kernels[4].run.converged


def test_a_stray_file_among_the_lessons_is_passed_over(tmp_path, monkeypatch):
    (folder := tmp_path / "lessons").mkdir()
    for name in (".DS_Store", "._1-neuron.json", "Thumbs.db", "1-neuron.json~"):
        (folder / name).write_bytes(b"\0\1")
    (folder / FILES[0].name).write_bytes(FILES[0].read_bytes())
    monkeypatch.setattr(lesson_file, "files", lambda _: tmp_path)
    assert [file.name for file in lesson_file.built_in().values()] == [FILES[0].name]
