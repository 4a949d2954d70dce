"""Work that needs no window."""

import warnings
from functools import partial
from pathlib import Path

from sklearn.linear_model import Perceptron

from benchmarks.measure import Row, noisy, side_by_side
from core import randomness
from core.analysis.comparisons import MOST_ORDERS
from core.analysis.separability.judge import judge
from core.learners.perceptron import loops
from core.learners.perceptron.orders import train_orders
from core.learners.perceptron.settings import PerceptronRule
from core.learners.perceptron.training import train
from core.opening import choose, open_table
from core.progress import unwatched
from core.samples import sample

GAMES = Path(__file__).resolve().parents[2] / "shared" / "nba" / "games.csv"
warnings.filterwarnings("ignore", module="sklearn")


def games():
    """The NBA rows, where the file lies beside the checkout."""
    return choose(open_table(GAMES).table) if GAMES.exists() else None


def fit(points, passes):
    return Perceptron(shuffle=False, tol=None, max_iter=passes).fit(points.x, points.y)


def training():
    loops.compile_all()
    jobs = [("53,046 NBA rows", games(), 3)]
    for size in (1000, 50_000, 1_000_000):
        target = 2 if size == 1_000_000 else 3
        jobs.append((f"{size:,} noisy points, 3 decimals", noisy(size), target))
        jobs.append((f"{size:,} noisy points, floats", noisy(size, decimals=None), target))
    jobs.append(("10,000 × 60 features, 3 decimals", noisy(10_000, 60), 2))
    jobs.append(("10,000 × 60 features, floats", noisy(10_000, 60, decimals=None), 2))
    for name, dataset, target in jobs:
        if dataset is None:
            yield f"| Training, {name} | skipped: no ../shared/nba/games.csv | | | | |"
            continue
        points = dataset.points
        ours = partial(train, points, PerceptronRule(passes=100))
        assert ours().end.passes == 100, "a run that stops early would not be the same work"
        times = side_by_side(
            ours, partial(fit, points, 100), rounds=3 if len(points) > 10**5 else 9
        )
        yield Row(f"100 passes, {name}", "scikit-learn", *times, faster=target)


def verdict():
    for name, noise in (("separable", 0), ("not separable", 1)):
        points = noisy(1_000_000, noise=noise).points
        times = side_by_side(partial(judge, points), partial(fit, points, 10))
        yield Row(
            f"Verdict and best margin, 1,000,000 points, {name}",
            "10 scikit-learn passes",
            *times,
            longer=1,
        )


def orders():
    for name in ("starter", "thin-gap", "overlap"):
        points, rule = sample(name).points, PerceptronRule()
        run = train(points, rule)

        def theirs(points=points):
            for order in randomness.shuffles(0, len(points), count=MOST_ORDERS // 5):
                fit(points.take(order), 1000)

        ours, fifth = side_by_side(
            partial(train_orders, run, range(MOST_ORDERS), unwatched), theirs, rounds=3
        )
        yield Row(
            f"1,000 orders of `{name}`", "200 scikit-learn fits × 5", ours, 5 * fifth, faster=10
        )
