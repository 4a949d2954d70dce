"""Homework through the command and the window. The sheets are done from their PDF alone."""

import csv
import json
import math
import re
import shlex
from fractions import Fraction
from itertools import cycle

import pypdfium2
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QProgressDialog

from core.teaching.storage import lesson_file
from perceptron_gui.cli import main
from perceptron_gui.widgets import theme
from tests.paths import ROOT

MANUAL = (ROOT / "docs/homework.md").read_text("utf-8")


def pages(path):
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    return [" ".join(text.replace("−", "-").split()) for text in texts]


@pytest.fixture
def make(tmp_path, qapp):
    def made(words):
        out = tmp_path / "set"
        usual = ["--students", "3", "--data-seed", "0", "--out", str(out)]
        assert main(["homework", *usual, *words.split()]) == 0
        answers = list(csv.reader((out / "teacher/answers.csv").read_text().splitlines()))[1:]
        sheets, keys = pages(out / "students/sheets.pdf"), pages(out / "teacher/keys.pdf")
        assert len(sheets) == 3
        return zip(sheets, keys, answers, strict=True)

    return made


def numbers(text):
    return [*map(Fraction, re.findall(r"[-+]?\d+(?:\.\d+)?", text))]


def between(text, before, after):
    return re.search(f"{before}(.*?){after}", text)[1]


def points_of(sheet):
    rows = re.search(
        r"point [\d ]+ x. ([-\d ]+) x. ([-\d ]+) (?:y|target|class) (.*?) Start", sheet
    )
    xs, ys, labels = rows.groups()
    return [
        ((x, y, 1), label)
        for x, y, label in zip(numbers(xs), numbers(ys), labels.split(), strict=True)
    ]


def dot(w, x):
    return sum(a * b for a, b in zip(w, x, strict=True))


def moved(w, by, x):
    return [a + by * b for a, b in zip(w, x, strict=True)]


def assert_agree(updates, weights, key, answer):
    final = numbers(key.rpartition("Final weights:")[2].replace("₀", ""))
    assert (updates, weights) == (int(answer[1]), [*map(Fraction, answer[3:])])
    assert (updates, weights) == (int(between(key, "Updates: ", " ")), final)


def test_a_random_wrong_point_with_a_band_is_done_from_the_sheet_alone(make):
    for sheet, key, answer in make("--rule caltech --band 2 --rate 0.5 --start=1,-1,2 --seed 4"):
        points = [(x, int(y)) for x, y in points_of(sheet)]
        w = numbers(between(sheet, "Start", "Order").replace("₀", ""))
        band, rate = (numbers(between(sheet, *ends))[0] for ends in (("≤", ";"), ("add ", "·")))
        order, updates = iter(numbers(between(sheet, "in the list:", "Score"))), 0
        while any(y * dot(w, x) <= band for x, y in points):
            x, y = points[int(next(order)) - 1]
            if y * dot(w, x) <= band:
                w, updates = moved(w, rate * y, x), updates + 1
        assert_agree(updates, w, key, answer)


def test_the_tutorials_rule_has_the_same_answer_on_paper_as_in_floats(make):
    for sheet, key, answer in make("--rule numpy --points 5 --updates 7"):
        w, updates = [0, 0, 0], 0
        for _, (x, target) in zip(range(100), cycle(points_of(sheet))):
            error = int(target) - (dot(w, x) >= 0)
            w, updates = moved(w, Fraction(error, 10), x), updates + bool(error)
        assert_agree(updates, w, key, answer)


def test_three_classes_in_a_shuffled_order_are_done_from_the_sheet_alone(make):
    for sheet, key, answer in make("--rule multiclass --order shuffled --seed 3"):
        points, lines, updates = points_of(sheet), dict.fromkeys("ABC", (0, 0, 0)), 0
        for order in re.split(r"\(\d+\)", between(sheet, "you need:", "Score")):
            for x, own in (points[int(number) - 1] for number in numbers(order)):
                if (best := max("ABC", key=lambda name: dot(lines[name], x))) != own:
                    lines[own], lines[best] = moved(lines[own], 1, x), moved(lines[best], -1, x)
                    updates += 1
        assert_agree(updates, [*lines["A"], *lines["B"], *lines["C"]], key, answer)


def test_a_networks_update_is_done_from_the_sheet_alone(make):
    for sheet, key, answer in make("--rule network --layers 2 --rate 0.5"):
        [(x, target)] = points_of(sheet)
        start = numbers(re.sub("h.:", "", between(sheet, "Start", "Forward")))
        hidden, last = [start[:3], start[3:6]], start[6:]
        h = [*(math.tanh(dot(w, x)) for w in hidden), 1]
        delta = 1 / (1 + math.exp(-dot(last, h))) - int(target)
        new = [
            *(moved(w, -0.5 * (1 - h[k] ** 2) * last[k] * delta, x) for k, w in enumerate(hidden)),
            moved(last, -0.5 * delta, h),
        ]
        weights = [weight for neuron in new for weight in neuron]
        assert [*map(float, answer[3:])] == pytest.approx(weights)
        assert {round(weight, 4) for weight in weights} <= {*map(float, numbers(key))}
        assert not {round(weight, 4) for weight in weights} & {*map(float, numbers(sheet))}


def test_sheets_differ_only_in_their_points_whatever_the_updates(make, tmp_path):
    rests, pictures = set(), set()
    for updates in (2, 8):
        rests |= {
            sheet.partition("Start")[2] for sheet, _, _ in make(f"--updates {updates} --replace")
        }
        page = pypdfium2.PdfDocument(str(tmp_path / "set/students/sheets.pdf"))[0]
        pictures.add(page.render(crop=(0, 0, 0, 150)).to_numpy().tobytes())
        page.parent.close()
    assert (len(rests), len(pictures)) == (1, 1)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_only_the_key_draws_the_points_and_all_is_within_the_margins(make, tmp_path, paper, size):
    make(f"--paper {paper} --rule caltech --points 12 --band 1 --start=1,2,3")
    for name, drawn in (("students/sheets.pdf", False), ("teacher/keys.pdf", True)):
        page = pypdfium2.PdfDocument(tmp_path / "set" / name)[0]
        pixels = page.render(rev_byteorder=True).to_numpy()[..., :3]
        assert page.get_size() == pytest.approx(size, abs=1)
        for color in (theme.LIGHT.positive, theme.LIGHT.negative):
            assert (pixels == QColor(color).getRgb()[:3]).all(axis=2).any() == drawn
        assert (pixels < 255).sum() == (pixels[30:-30, 30:-30] < 255).sum()


@pytest.mark.parametrize("line", re.findall(r"^perceptron-gui (homework .*)", MANUAL, re.M))
def test_the_manuals_work_files_open_at_the_start_and_train_to_the_answers(
    line, tmp_path, monkeypatch, capsys, qapp
):
    monkeypatch.chdir(tmp_path)
    assert main([*shlex.split(line), "--students", "2"]) == 0
    [out] = tmp_path.iterdir()
    for name, updates, _, *weights in list(
        csv.reader((out / "teacher/answers.csv").read_text().splitlines())
    )[1:]:
        work = lesson_file.load(path := out / f"students/{name}.json")
        assert (work.is_work, work.scenes[0].step) == (True, 0)
        capsys.readouterr()
        assert main(["train", str(path), "--json"]) == 0
        facts = json.loads(capsys.readouterr().out)
        layers = facts.get("layers") or [[[*facts["weights"], facts["bias"]]]]
        trained = [weight for layer in layers for neuron in layer for weight in neuron]
        assert (facts["updates"], trained) == (int(updates), pytest.approx([*map(float, weights)]))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--standardize", "features"),
        ("--variant averaged", "averaged"),
        ("--rule logistic --points 4 --batch 2", "batch 2"),
        ("--updates 21", "20"),
        ("--students 2.5", "--students"),
        ("--out taken", "--replace"),
        ("--out taken/students/01.json", "Cannot write"),
    ],
)
def test_a_refused_command_writes_nothing(words, cause, tmp_path, monkeypatch, capsys, qapp):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken/students").mkdir(parents=True)
    (work := tmp_path / "taken/students/01.json").write_text("mine")
    assert main(["homework", "--students", "1", "--out", "new", *words.split()]) == 2
    assert cause in capsys.readouterr().err
    assert (len(list(tmp_path.rglob("*"))), work.read_text()) == (3, "mine")


def test_without_a_seed_each_set_has_a_new_one_that_only_the_keys_show(tmp_path, capsys, qapp):
    seeds = set()
    for out in (tmp_path / "one", tmp_path / "two"):
        assert main(["homework", "--students", "1", "--out", str(out)]) == 0
        seeds.add(seed := re.search(r"--data-seed (\d+)", capsys.readouterr().out)[1])
        assert f"data seed {seed}" in pages(out / "teacher/keys.pdf")[0]
        assert "data seed" not in pages(out / "students/sheets.pdf")[0]
    assert len(seeds) == 2


def filling(out, **numbers):
    def fill(dialog):
        dialog.folder.setText(str(out))
        for name, value in {"seed": 0, **numbers}.items():
            dialog.numbers[name].setValue(value)
        QTimer.singleShot(0, dialog.accept)  # So that the driver can answer what that asks.

    return fill


def test_the_window_makes_the_commands_set_with_the_rule_in_force_and_asks_to_replace(
    app, make, tmp_path
):
    make("--rule mit --rate 0.5 --updates 4 --data-seed 9")
    out, wanted = tmp_path / "set", (tmp_path / "set/teacher/answers.csv").read_text()
    make("--replace")
    app.setting("rate", "0.5")
    app.will_answer(
        filling(out, students=3, updates=4, seed=9), pressing(app, "Replace"), pressing(app, "OK")
    )
    app.do("make_homework")
    assert (out / "teacher/answers.csv").read_text() == wanted


def pressing(app, text):
    def press(dialog):
        return hasattr(dialog, "clickedButton") and app.button(text, dialog).click()

    return press


def test_the_dialog_stays_open_with_what_to_loosen(app, tmp_path):
    seen = []

    def read(dialog):
        if not dialog.problem.isVisible():
            return False
        assert dialog.problem.height() >= dialog.problem.heightForWidth(dialog.problem.width())
        seen.append(dialog.problem.text())
        return dialog.reject()

    app.will_answer(filling(tmp_path / "set", updates=1, reach=2, points=2, students=59), read)
    app.do("make_homework")
    assert "fewer students" in seen[0]
    assert not (tmp_path / "set").exists()


def test_cancel_in_the_window_leaves_no_files(app, tmp_path):
    def cancel():
        waiting = QApplication.activeModalWidget()
        if isinstance(waiting, QProgressDialog) and (tmp_path / "set").exists():
            waiting.cancel()
            app.will_answer(lambda dialog: not (tmp_path / "set").exists() and dialog.reject())
            timer.stop()

    timer = QTimer(interval=0, timeout=cancel)
    timer.start()
    app.will_answer(filling(tmp_path / "set", students=10))
    app.do("make_homework")
    assert (timer.isActive(), (tmp_path / "set").exists()) == (False, False)
