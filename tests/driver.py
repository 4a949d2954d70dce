"""Drives the real window as a user would: with the mouse, the keys and the dialogs."""

import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
)

from core.data.dataset import Choice, Dataset
from core.nba.sample import finals_table
from perceptron_gui.app.window import Window
from perceptron_gui.widgets.jobs import Job

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        QApplication.processEvents()
        time.sleep(0.001)


class Driver:
    def __init__(self):
        self.window = Window()
        self.state, self.model, self.plane = (
            self.window.state,
            self.window.state.model,
            self.window.plane,
        )
        self.actions = self.window.commands.actions
        self.plane.glides = False
        self.answers, self.messages, self.surprises = [], [], []
        self.always, self.closed = None, False
        self._watch = QTimer(interval=5, timeout=self._answer)
        self._watch.start()
        self.window.resize(1280, 720)
        self.window.show()
        self.activate()

    def activate(self):
        self.window.activateWindow()
        until(self.window.isActiveWindow)

    def close(self):
        if self.closed:
            return
        self.closed = True
        self._watch.stop()
        for job in self.window.findChildren(Job):
            job.finish()
        self.window.recovery.close()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    # Dialogs

    def will_answer(self, *answers):
        """For the coming dialogs: a button's text, a path, or a function of the dialog."""
        self.answers += answers

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, QProgressDialog):
            return
        if isinstance(dialog, QMessageBox):
            self.messages.append(dialog.text())
        if self.always and isinstance(dialog, QMessageBox):
            self.button(self.always, dialog).click()
        elif not self.answers:
            if isinstance(dialog, QMessageBox | QFileDialog):
                self.surprises.append(dialog.windowTitle() + str(self.messages[-1:]))
                dialog.done(0)
        elif callable(answer := self.answers[0]):
            if answer(dialog) is not False:
                self.answers.pop(0)
        elif isinstance(dialog, QFileDialog):
            self.answers.pop(0)
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(answer))
            dialog.accept() if answer != "Cancel" else dialog.reject()
        else:
            self.button(self.answers.pop(0), dialog).click()

    # Acting

    def do(self, *names):
        for name in names:
            assert self.actions[name].isEnabled(), name
            self.actions[name].trigger()
        self.settle()

    def sample(self, name):
        """Open a sample, with no question about its size."""
        self.window.opener.open_sample(name, ask=False)
        self.settle()

    def set_up_homework(self):
        """Some games, with something changed in each part of a scene."""
        table = finals_table()
        column = table.names.index
        features, where = (column("fg_pct"), column("ft_pct")), ((column("team"), "GSW"),)
        choice = Choice(features, column("won"), where=where, test_share=0.3)
        self.window.document.adopt(Dataset(table.take(np.arange(1, 12)), choice), "Homework")
        self.do("standardize")
        self.model.configure(replace(self.model.rule, start=(1, -2, 0.5), rate=0.5))
        self.state.display.change(my_line=(0.4, 0.7, 0.5, 0.9))
        self.do("step", "step", "step", "zoom_in", "margin", "tab_trace")

    def present(self):
        """On the smallest projector."""
        self.do("present")
        self.window.showNormal()
        self.window.resize(1024, 768)
        self.settle()

    def click_on(self):
        """Page Down; and again if that began to play, which goes straight to the stop."""
        self.actions["forward"].trigger()
        if self.state.player.playing:
            self.actions["forward"].trigger()
        self.settle()

    def quit(self):
        assert self.window.close()
        self.close()

    def settle(self):
        """Until the background is quiet and the window is painted."""
        QApplication.processEvents()
        until(lambda: not any(job.busy for job in self.window.findChildren(Job)))
        QApplication.processEvents()

    def key(self, keys):
        self.activate()
        QTest.keySequence(self.window.windowHandle(), QKeySequence(keys))
        self.settle()

    def button(self, text, within=None):
        buttons = (within or self.window).findChildren(QAbstractButton)
        return next(b for b in buttons if b.isVisible() and b.text().replace("&", "") == text)

    def press(self, text):
        QTest.mouseClick(self.button(text), LEFT)
        self.settle()

    def tab(self, name):
        bar = self.window.tabs.tabBar()
        index = list(self.window.tabs.titles).index(name)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        self.settle()
        return self.window.tabs.pages[name]

    def setting(self, name, value):
        """Change one field of Settings; gives the note below the fields."""
        self.do("settings")
        popover = self.window.settings
        if name in popover.typed:
            type_into(popover.typed[name], value)
        elif name in popover.listed:
            box = popover.listed[name]
            box.activated.emit(box.findText(value, Qt.MatchFlag.MatchStartsWith))
        elif popover.switched[name].isChecked() != value:
            popover.switched[name].click()
        note = popover.note.text()
        popover.hide()
        self.settle()
        return note

    def pixel(self, x, y):
        """By pyqtgraph's own mapping, so that it checks ours."""
        return self.plane.mapFromScene(self.plane.box.mapViewToScene(QPointF(x, y)))

    def click(self, x, y, button=LEFT, modifiers=PLAIN):
        QTest.mouseClick(self.plane.viewport(), button, modifiers, self.pixel(x, y))

    def double_click(self, x, y):
        self.click(x, y)
        QTest.mouseDClick(self.plane.viewport(), LEFT, PLAIN, self.pixel(x, y))

    def drag(self, *spots, button=LEFT):
        drag(self.plane.viewport(), [self.pixel(*spot) for spot in spots], button)

    def hover(self, x, y):
        move(self.plane.viewport(), self.pixel(x, y))

    def add(self, *rows):
        for x, y, label in rows:
            self.click(x, y, LEFT if label > 0 else RIGHT)
        self.settle()

    def open_text(self, path, text):
        path.write_text(text, encoding="utf-8")
        self.will_answer(path)
        self.do("open")
        self.activate()

    # Looking

    @property
    def rows(self):
        points = self.model.dataset.points
        return [tuple(row) for row in np.column_stack([points.x, points.y]).tolist()]

    @property
    def place(self):
        """All that the user would want to come back to."""
        model, dataset, show = self.model, self.model.dataset, self.state.display.show
        return {
            "cells": [column.texts() for column in dataset.table.columns],
            "test rows": dataset.test_points.rows.tolist(),
            "settings": (dataset.choice, model.rule, model.transform),
            "moment": (model.moment.step, self.weights),
            "view": (show.tab, show.overlays, show.my_line),
            "bounds": np.round(self.state.display.bounds, 2).tolist(),
        }

    @property
    def weights(self):
        return self.window.findChild(QLabel, "weights").text()

    @property
    def counters(self):
        return self.window.transport.status.counters.text()

    @property
    def outcome(self):
        box = self.window.transport.outcome
        return box.accessibleDescription()

    @property
    def sums(self):
        return self.window.tabs.pages["step"].sums.accessibleDescription()

    def shows(self, color, x, y, reach=3, slack=12):
        """Whether the plane has this colour within so many pixels of a spot."""
        image, at, wanted = self.plane.viewport().grab().toImage(), self.pixel(x, y), QColor(color)
        around = range(-reach, reach + 1)
        seen = (image.pixelColor(at + QPoint(dx, dy)).getRgb() for dx in around for dy in around)
        return any(np.abs(np.subtract(each, wanted.getRgb())).max() <= slack for each in seen)


def move(widget, pixel, buttons=Qt.MouseButton.NoButton):
    at = QPointF(pixel)
    event = QMouseEvent(QEvent.Type.MouseMove, at, at, Qt.MouseButton.NoButton, buttons, PLAIN)
    QApplication.sendEvent(widget, event)


def drag(widget, pixels, button=LEFT):
    QTest.mousePress(widget, button, PLAIN, pixels[0])
    for pixel in pixels[1:]:
        move(widget, pixel, button)
    QTest.mouseRelease(widget, button, PLAIN, pixels[-1])


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    field.insert(text)
    QTest.keyClick(field, Qt.Key.Key_Return)
