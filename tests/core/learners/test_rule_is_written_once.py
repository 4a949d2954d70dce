import re
import shutil
import subprocess
import sys

import pytest

from tests.paths import ROOT, copy_folder

PROGRAM = """
from core.learners.registry import DEFAULT_RULE, train
from core.samples import sample
run = train(sample("or").points, DEFAULT_RULE)
print(*run.at(2).weights, run.at(2).wrong, *run.end.weights)
"""


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("", "", "0 1 0 2 2 2 -1"),
        (r"rule\.rate \* y", "3 * rule.rate * y", "0 3 0 2 3 3 -1"),
        (r"return y \* score <=.*", "return y * score < 0", "0 0 0 0 0 0 0"),
    ],
)
def test_a_change_to_the_rules_file_changes_training_replay_and_the_wrong_count(
    tmp_path, old, new, shown
):
    copy_folder(ROOT / "core", tmp_path / "core", ignore=shutil.ignore_patterns("__pycache__"))
    rule = tmp_path / "core/learners/perceptron/learning_rule.py"
    rule.write_text(re.sub(old, new, rule.read_text("utf-8")), "utf-8")
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=tmp_path, text=True)
    assert printed.strip() == shown
