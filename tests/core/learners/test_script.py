import subprocess
import sys
from dataclasses import replace

import pytest

from core.analysis.answer import Answer
from core.data.dataset import Dataset
from core.data.transform import Transform
from core.export.report import report_json
from core.learners.perceptron.settings import COURSES, PerceptronRule
from core.learners.perceptron.text.script import script_of
from core.learners.perceptron.training import train
from core.samples import sample


def printed(dataset, rule, transform, tmp_path):
    run = train(dataset.points, rule, transform)
    (path := tmp_path / "learn.py").write_text(script_of(dataset, run), "utf-8")
    done = subprocess.run([sys.executable, "-I", path], capture_output=True, text=True, check=True)
    facts = report_json(Answer.at_end(dataset, run))
    weights, bias = (eval(line.partition(": ")[2]) for line in done.stdout.splitlines())
    return [*weights, bias], [*facts["weights"], facts["bias"]]


@pytest.mark.parametrize("name", COURSES)
def test_the_script_prints_the_same_weights_for_every_course(name, tmp_path):
    theirs, ours = printed(sample("nba-boston"), COURSES[name].rule, None, tmp_path)
    assert theirs == ours


@pytest.mark.parametrize(
    ("rule", "transform"),
    [
        (PerceptronRule(order="shuffled", seed=3, first_row=2, passes=40, picks=((1, 4),)), None),
        (PerceptronRule(bias=False, start=(0.5, -1), rate=0.25, passes=20), None),
        (PerceptronRule(variant="pocket", passes=100), None),
        (PerceptronRule(variant="pocket", tie="positive", order="first-wrong", passes=9), None),
        (PerceptronRule(variant="averaged", batch="all", passes=30, rate=0.3), None),
        (PerceptronRule(band=0.05, fixed_bias=True, start=(0, 0.1, -0.3), passes=30), None),
        (PerceptronRule(batch="all", variant="pocket", doubled=True, passes=30), None),
        (PerceptronRule(variant="pocket", passes=9), Transform(hidden=((1, -1, 0),) * 11)),
        (PerceptronRule(passes=9), Transform(hidden=((1, -1, 0),), standardize=True)),
        (PerceptronRule(variant="averaged", passes=30), Transform("quadratic", standardize=True)),
        (
            PerceptronRule(order="random-wrong", passes=9, picks=((0, 3),)),
            Transform(hidden=((1, 0, -0.44), (0, 1, -0.4))),
        ),
    ],
)
def test_the_script_follows_every_setting(rule, transform, tmp_path):
    theirs, ours = printed(sample("nba-golden-state"), rule, transform, tmp_path)
    assert theirs == pytest.approx(ours, rel=1e-12)


def test_a_column_name_cannot_become_code(tmp_path):
    plain = sample("or")
    first, *others = plain.table.columns
    columns = (replace(first, name='"""\nraise SystemExit(3) # {x}'), *others)
    theirs, _ = printed(
        Dataset(replace(plain.table, columns=columns), plain.choice),
        PerceptronRule(),
        None,
        tmp_path,
    )
    assert theirs == [2, 2, -1]
