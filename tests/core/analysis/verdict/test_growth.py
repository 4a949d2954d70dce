import numpy as np
import pytest

from core.analysis.verdict.growth import growth_of
from core.analysis.verdict.verdict import verdict_of
from core.data.transform import Transform
from core.learners.perceptron.settings import PerceptronRule
from core.learners.registry import train
from core.samples import Recipe, sample


def grown(dataset, transform=None, **settings):
    run = train(dataset.points, PerceptronRule(**settings), transform or Transform())
    return growth_of(run, verdict_of(run))


def test_on_or_the_run_ends_on_the_floor():
    growth = grown(sample("or"))
    counts, sizes = growth.until(9)
    assert counts.tolist() == list(range(10))
    assert [values[-1] for values in sizes] == pytest.approx([27**0.5, 3, 3, 3])
    assert sizes.alignment[1] == pytest.approx(np.dot((0, 0, -1), (2, 2, -1)) / 3)


@pytest.mark.parametrize("name", ["starter", "blobs", "thin-gap"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"rate": 0.01}, {"rate": 5, "doubled": True}, {"order": "shuffled", "tie": "positive"}],
)
@pytest.mark.parametrize("transform", [Transform(), Transform("product", standardize=True)])
def test_the_chain_holds_after_every_update_and_closes_at_the_bound(name, settings, transform):
    growth = grown(sample(name, Recipe(40, 0.1)), transform, **settings)
    _, sizes = growth.until(growth.run.updates)
    assert (np.diff(sizes, axis=0) <= 1e-9 * sizes.ceiling).all()
    bound = np.array([growth.bound])
    assert growth.floor(bound) == pytest.approx(growth.ceiling(bound))


@pytest.mark.parametrize("settings", [{"bias": False}, {"fixed_bias": True}])
def test_without_a_learned_bias_all_is_measured_on_x(settings):
    dataset = sample("blobs", Recipe(20, 0))
    growth = grown(dataset, **settings)
    assert growth.radius == pytest.approx(np.hypot(*dataset.points.x.T).max())
    margins = dataset.points.y * (dataset.points.x @ growth.verdict.direction[:2])
    assert (margins.min(), growth.verdict.direction[2]) == pytest.approx((growth.verdict.gamma, 0))


def test_without_a_line_only_the_ceiling_is_left():
    _, sizes = grown(sample("xor")).until(1234)
    assert (sizes.floor, sizes.alignment) == (None, None)
    assert sizes.ceiling[-1] == pytest.approx((3 * 1234) ** 0.5)


@pytest.mark.parametrize("settings", [{"start": (1, 0, 0)}, {"band": 1}, {"batch": "all"}])
def test_there_are_no_curves_where_the_proof_does_not_hold(settings):
    assert grown(sample("or"), **settings) is None
