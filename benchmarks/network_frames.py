"""Frames of the whole window under a network, with every neuron's map drawn."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QApplication

from benchmarks.frames import ROUNDS, jump, playing, settle, window_on
from benchmarks.measure import Limit, Row, noisy, side_by_side
from core.learners.perceptron.settings import PerceptronRule
from core.learners.registry import COURSES
from core.samples import Recipe, sample
from core.teaching.storage import lesson_file


def _played(window):
    """From the middle of the run, where the boundary is long and the weights are many."""
    window.state.model.go(window.state.model.run.steps // 2)
    return playing(window)


def network_frames():
    own, spirals = "our frame at 100 points", sample("spirals", Recipe(size=100))
    rule = replace(COURSES["network"].rule, layers=(8, 8), rate=0.02, passes=100_001)
    with window_on(noisy(100), PerceptronRule(passes=30)) as perceptron:
        theirs = playing(perceptron)
        with window_on(spirals, rule) as window:
            assert window.state.model.run.updates > 10_000_000
            assert window.tabs.pages["step"].network.isVisible()
            times = side_by_side(_played(window), theirs, rounds=ROUNDS)
            yield Row("A played frame of 2–8–8–1", own, *times, longer=2.5)
            window.state.player.pause()
            jumps = partial(jump, window, np.random.default_rng(0))
            times = side_by_side(jumps, theirs, rounds=ROUNDS)
            yield Row("A jump in its 10,000,000 updates", own, *times, longer=2.5)
        with window_on(spirals, replace(rule, layers=(32,) * 4, passes=100)) as window:
            times = side_by_side(_played(window), theirs, rounds=ROUNDS // 2)
            yield Row("A played frame of 2–32–32–32–32–1", own, *times, longer=5)
    yield _spirals_lesson()


def _spirals_lesson():
    """From opening the scene and pressing Play at once, until no point is wrong."""
    scenes = lesson_file.load(lesson_file.built_in()["Backpropagation"]).scenes
    scene = next(scene for scene in scenes if scene.rule.layers == (8, 8))
    with window_on(noisy(10)) as window:
        settle(window)
        state, start = window.state, time.perf_counter()
        state.model.open(scene.dataset, scene.rule, scene.transform)
        state.player.set_speed(scene.view.speed)
        state.player.play()
        while state.model.moment.wrong and state.player.playing:
            QApplication.processEvents()
        seconds = time.perf_counter() - start
        assert not state.model.moment.wrong
    return Limit("Playing the lesson’s spirals until none is wrong", seconds, 10)
