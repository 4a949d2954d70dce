import json

import numpy as np
import pytest

from perceptron_gui.cli import main

LINE = "x,y\n1,3\n2,5\n3,7\n4,\n5,??\n"
OR_AND_NAND = "--hidden=2,2,-1 --hidden=-3,-2,4"


@pytest.fixture
def train(tmp_path, capsys, monkeypatch):
    """Gives the JSON, or None where the command is refused."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "line.csv").write_text(LINE)

    def run(words):
        status, printed = main(["train", *words.split(), "--json"]), capsys.readouterr().out
        assert status in (0, 2)
        return json.loads(printed) if status == 0 else None

    return run


def test_targets_have_a_loss_and_predictions_but_nothing_of_classes(train):
    facts = train("line.csv --rule adaline --targets y --rate 0.1 --passes 2000")
    assert [*facts["weights"], facts["bias"], facts["loss"]] == pytest.approx([2, 1, 0], abs=1e-9)
    assert facts["predictions"][0]["outputs"] == pytest.approx([11])
    assert (facts["points"], facts["skipped"], facts["targets"]) == (3, 1, ["y"])
    assert {facts[key] for key in ("wrong", "margin", "positive_class", "separable")} == {None}


def test_the_keys_count_batches_and_give_a_neuron_in_the_datas_own_units(train):
    facts = train("--sample overlap --rule logistic --batch 30 --passes 5 --standardize")
    assert (facts["updates"], facts["passes"], facts["converged"]) == (20, 5, False)
    assert facts["weights"] != facts["layers"][0][0][:2]
    assert (facts["blew_up"], train("--sample overlap --rule adaline --rate 1")["blew_up"]) == (
        False,
        True,
    )


def test_three_classes_get_an_output_each(train, tmp_path):
    (tmp_path / "abc.csv").write_text("x1,x2,label\n0,0,a\n1,1,b\n-1,1,c\n")
    for rule in ("network", "logistic", "hinge"):
        facts = train(f"abc.csv --rule {rule}")
        assert (len(facts["layers"][-1]), facts["wrong"], facts["weights"]) == (3, 0, None)


def test_activation_is_the_fixed_layers_where_there_is_one(train):
    def weights(words):
        return np.ravel(train(f"--sample xor --rule {words}")["layers"][0]).tolist()

    fixed = f"logistic {OR_AND_NAND}"
    assert (
        weights(fixed)
        == weights(f"{fixed} --activation step")
        != weights(f"{fixed} --activation relu")
    )
    assert (
        weights("network")
        == weights("network --activation tanh")
        != weights("network --activation relu")
    )


@pytest.mark.parametrize(
    "words",
    [
        f"--sample xor --rule network --layers 2 {OR_AND_NAND}",
        "--sample xor --rule network --activation step",
        "--sample xor --rule network --layers=-2",
        "--sample xor --rule hinge --order first-wrong",
        "--sample xor --rule hinge --loss cross-entropy",
        "--sample xor --rule hinge --variant pocket",
        "--sample xor --batch 2",
        "--sample xor --reduce sum",
        "line.csv --targets y",
        "line.csv --rule logistic --targets y",
        "line.csv --rule adaline --targets y --label x",
        "line.csv --rule adaline --targets y --features y",
        "line.csv --rule adaline --targets x,y",
    ],
)
def test_options_that_do_not_go_together_are_refused(train, words):
    assert train(words) is None
