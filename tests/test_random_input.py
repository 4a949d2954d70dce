"""Any input gives a result, or one line that says why not. The profile `long` tries more."""

import contextlib
import io
import json
from random import Random

import numpy as np
import pytest
from hypothesis import settings

from core import opening
from core.analysis.answer import Answer
from core.errors import InputError
from core.export.report import report_json, report_text
from core.files.choosing import checking
from core.files.form import Format
from core.learners.registry import train
from core.teaching.storage import lesson_file
from perceptron_gui.cli import main
from tests import random_input
from tests.core.files.reading import test_pasted as pasted

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
TEXTS = [
    *(
        text
        for each in (pasted.AS_ROWS, pasted.BY_CLASS, pasted.AS_COLUMNS)
        for text in each.values()
    ),
    pasted.BOOKTABS,
    *random_input.TABLES.values(),
]


def paste(_, chance):
    text = random_input.slipped(chance.choice(TEXTS), chance)
    reading = opening.open_table(text, Format(transpose=chance.random() < 0.1))
    opening.is_plain(reading, many=(many := chance.random() < 0.5))
    dataset = opening.default_dataset(reading.table, many=many)
    checking.check(dataset)
    assert dataset.points.x.shape[1] == len(dataset.features)
    assert np.isfinite(dataset.points.x).all()


def open_work(folder, chance):
    random_input.write_damaged_work(path := folder / "work.json", chance)
    lesson = lesson_file.load(path)
    lesson_file.save(path, lesson)
    scene, again = lesson.scenes[0], lesson_file.load(path).scenes[0]
    assert (*again.setup[1:], again.view) == (*scene.setup[1:], scene.view)
    if scene.rule.passes < 100 and len(points := scene.dataset.points):
        answer = Answer.at_end(scene.dataset, train(points, scene.rule, scene.transform))
        json.dumps(report_json(answer), allow_nan=False)
        assert report_text(answer)


def command(folder, chance):
    words = random_input.command_line(folder, chance) + ["--json"] * chance.randint(0, 1)
    with (
        contextlib.redirect_stdout(io.StringIO()) as output,
        contextlib.redirect_stderr(io.StringIO()) as errors,
    ):
        status = main(words)
    if status:
        assert (status, output.getvalue()) == (2, ""), words
        raise InputError(errors.getvalue().splitlines()[-1])
    assert not random_input.NOT_FINITE.search(output.getvalue()), words


@pytest.mark.parametrize("attempt", [paste, open_work, command])
def test_any_input_gives_a_result_or_one_line(attempt, tmp_path):
    messages, count = [], 4 * settings.default.max_examples
    for seed in range(count):
        try:
            attempt(tmp_path, Random(seed))
        except InputError as error:
            messages.append(str(error))
        except Exception as error:
            error.add_note(f"The seed is {seed}.")
            raise
    assert {len(message.splitlines()) for message in messages} == {1}
    assert len(messages) < 0.8 * count, "too few inputs get past the first checks"
