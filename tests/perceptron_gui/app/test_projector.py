"""Every built-in lesson, clicked through on the smallest projector."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QGraphicsView, QLabel

from core.teaching.storage import lesson_file
from perceptron_gui.panels.tabs.step.sums import StepSums
from perceptron_gui.plane.painting.markers import radius_for
from perceptron_gui.view3d.view import View3D
from perceptron_gui.widgets.parts import Drawing
from tests.pixels import words

LESSONS = [*map(lesson_file.number_of, lesson_file.built_in().values())]
MOST_CLICKS = 20


def clipped(app):
    window = app.window
    for widget in window.findChildren(QLabel) + window.findChildren(QAbstractButton):
        if widget.isVisible() and widget.text().strip():
            wraps = isinstance(widget, QLabel) and widget.wordWrap()
            short = (
                widget.heightForWidth(widget.width()) > widget.height()
                if wraps
                else widget.fontMetrics().horizontalAdvance(widget.text()) > widget.width()
                and (isinstance(widget, QLabel) or widget.icon().isNull())
            )
            place = QRect(widget.mapTo(window, QPoint()), widget.size())
            if short or not window.rect().contains(place):
                yield widget.text()
    for area in window.findChildren(QAbstractScrollArea):
        if area.isVisible() and area.verticalScrollBar().isVisible():
            yield f"{area.accessibleName()} scrolls"
    for part in (window.main_view, window.large_card):
        for widget in part.findChildren(Drawing) + part.findChildren(QGraphicsView):
            whole = QRectF(widget.rect()).adjusted(-2, -3, 2, 3)  # A box is larger than its ink.
            for word in words(widget) if widget.isVisible() else ():
                cut_short = word.text.endswith("…") and word.text[-2:-1].isalpha()
                if cut_short or not whole.contains(word.box):
                    yield word.text


def covered(app):
    plane = app.plane
    if not plane.isVisible():
        return
    corner = plane.box.scenePos()
    area = QRectF(corner, plane.box.size())
    pixels = np.array([app.pixel(*spot).toTuple() for spot in plane.projection.xy])
    written = [word for word in words(plane) if area.contains(word.box.center())]
    if app.state.answer.run.dual:  # A point's α is written inside its marker.
        written = [word for word in written if np.abs(pixels - word.centre).max(axis=1).min() > 3]
    cards = {"legend": plane.legend, "inset": plane.inset.box, "hint": plane.hint_box}
    cards = {name: box.translated(corner) for name, box in cards.items() if box}
    loose = [w for w in written if not any(box.contains(w.box) for box in cards.values())]
    boxes = [*cards.items(), *((word.text, word.box.adjusted(1, 3, -1, -3)) for word in loose)]
    boxes += [
        ("a name", box.adjusted(5, 3, -5, -3).translated(corner))
        for box in plane.markers.names
        if any(box.translated(corner).intersects(card) for card in cards.values())
    ]
    for (first, one), (second, other) in combinations(boxes, 2):
        if one.intersects(other):
            yield f"{first} on {second}"
    radius = radius_for(len(pixels)) * plane.type_scale
    for name, box in boxes:
        reach = np.array(box.size().toTuple()) / 2 + radius
        if (np.abs(pixels - box.center().toTuple()) < reach).all(axis=1).any():
            yield f"{name} on a point"
    if "best" in app.state.display.show.overlays and (best := app.state.answer.best):
        for name, box in cards.items():
            ends = [plane.frame.spot(at - corner) for at in corners(box)]
            scores = best.classifier.scores(np.array(ends))
            if scores.min() < 1 and scores.max() > -1:
                yield f"{name} on the band"


def corners(box):
    return box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_takes_few_clicks_and_nothing_is_covered_or_clipped(app, number):
    app.present()
    app.do(f"lesson_{number}")
    open_lesson, clicker = app.window.open_lesson, app.window.clicker
    seen, faults = [], set()
    while clicker.position not in seen:
        seen.append(clicker.position)
        assert app.window.caption.text.text() == open_lesson.scene.caption
        assert open_lesson.scene.view.card in (None, app.window.large_card.name)
        faults |= {f"{open_lesson.index + 1}: {fault}" for fault in (*covered(app), *clipped(app))}
        app.click_on()
    assert app.window.size().toTuple() == (1024, 768)
    assert not faults, "\n".join(sorted(faults))
    assert {place.index for place in seen} == set(range(len(open_lesson.lesson.scenes)))
    assert len(seen) - 1 <= MOST_CLICKS


def test_the_backpropagation_card_takes_the_planes_place_only_while_presenting(app):
    app.present()
    app.do("lesson_13", "forward")
    card = app.window.large_card
    assert (card.name, app.plane.isVisible()) == ("backpropagation", False)
    assert card.width() > 1000
    left, right, bottom, top = app.state.display.bounds
    assert top - bottom < 3 * (right - left), "the neurons' maps are of this part of the plane"
    assert "sigmoid" in " ".join(
        word.text for word in words(card.cards[card.name].findChild(StepSums))
    )
    app.do("present")
    assert app.plane.isVisible()
    app.present()
    app.do("backward")
    assert app.plane.isVisible()


def test_the_scenes_card_is_back_after_predict(app):
    app.present()
    app.do("lesson_10", "predict")
    assert app.window.large_card.name == "sums"
    app.do("predict")
    assert app.window.large_card.name == "algorithm"


def test_the_arrow_is_in_view_throughout_the_scene_about_it(app):
    app.present()
    app.do("lesson_8", *["next_scene"] * 3)
    while app.window.open_lesson.index == 3:
        assert "θ" in [word.text for word in words(app.window.findChild(View3D))]
        app.click_on()


def test_the_checks_see_what_is_covered_and_clipped(app, monkeypatch):
    app.present()
    app.do("lesson_1")
    monkeypatch.setattr(
        app.plane._hint, "find", lambda taken, _: taken.boxes[0].adjusted(*[-40] * 2, *[40] * 2)
    )
    app.state.display.notice.emit("Here")
    assert "hint on a point" in covered(app)
    app.window.caption.heading.setText("long " * 40)
    assert [*clipped(app)]
