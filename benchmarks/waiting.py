"""What a user waits for: each click on games.csv, and each rule's stalls on a million points."""

from functools import partial

from benchmarks.engine import games
from benchmarks.frames import window_on
from benchmarks.measure import Limit, noisy
from benchmarks.session import longest_stall
from core.analysis.comparisons import CLASSICS
from core.learners.registry import COURSES, DEFAULT_RULE, LEARNERS
from core.teaching.lesson import Camera

RULES = "mit", "multiclass", "adaline", "logistic", "hinge", "network"
"""The kernel refuses so many points."""


def _clicks(window, rule):
    """Choosing a rule, going to its end, and a step back in each tab and in the third dimension."""
    state, actions = window.state, window.commands.actions
    yield partial(state.model.configure, rule)
    yield actions["run_to_end"].trigger
    for name in filter(window.tabs.allows, reversed(window.tabs.titles)):
        yield partial(state.display.change, tab=name)
        yield actions["back"].trigger
    yield partial(state.display.change, camera=Camera())
    yield partial(state.display.change, camera=None)


def _worst(window, clicks):
    """The longest stall, and the longest wait until a click's work is done."""
    times = [longest_stall(window, click) for click in clicks]
    return [max(each) for each in zip(*times, strict=True)]


def waits():
    if (dataset := games()) is None:
        yield "| Clicks on the NBA rows | skipped: no ../shared/nba/games.csv | | | | |"
        return
    for learner in LEARNERS.values():
        learner.prepare()
    with window_on(dataset) as window:
        model, pinned = window.state.model, window.state.pinned
        clicks = (click for name in RULES for click in _clicks(window, COURSES[name].rule))
        _, wait = _worst(window, clicks)
        yield Limit("The longest wait for a rule or a tab, NBA rows", wait, 10)
        pocket = partial(model.configure, DEFAULT_RULE.changed(variant="pocket"))
        comparisons = (
            partial(pinned.compare, *setups(DEFAULT_RULE, model.transform))
            for setups in CLASSICS.values()
        )
        clicks = (each for click in comparisons for each in (click, pinned.remove))
        _, wait = _worst(window, [pocket, pinned.train_many, *clicks])
        yield Limit("The same for the pocket, many orders or a comparison", wait, 10)


def stalls():
    for learner in LEARNERS.values():
        learner.prepare()
    with window_on(noisy(1_000_000), DEFAULT_RULE.changed(passes=1)) as window:
        for name in ("mit", "multiclass", "logistic", "network"):
            stall, _ = _worst(window, _clicks(window, COURSES[name].rule.changed(passes=1)))
            yield Limit(f"The longest stall under `{name}`, 1,000,000 points", stall, 0.25)
