"""Someone who does anything that the window offers. Each act is printed, for a failure."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialogButtonBox,
    QInputDialog,
    QMessageBox,
    QSpinBox,
    QTableView,
)

from core.data.classes import Takes
from core.data.transform import Transform
from core.learners.common.setting import settings_of
from core.progress import unwatched
from perceptron_gui.app.documents import copies, earlier, recovery
from perceptron_gui.app.documents.session import Session
from perceptron_gui.app.exporter import SizeDialog
from perceptron_gui.dialogs.generator import GeneratorDialog
from perceptron_gui.dialogs.homework import HomeworkDialog
from perceptron_gui.drawing.chart import Chart
from perceptron_gui.state.lessons import scenes
from perceptron_gui.widgets.jobs import Job
from tests import random_input
from tests.driver import LEFT, PLAIN, RIGHT, drag, move, type_into

TRANSFORMS = [
    Transform(),
    Transform(standardize=True),
    Transform("quadratic"),
    Transform("product", standardize=True),
    Transform(hidden=((2, 2, -1), (-3, -2, 4))),
]
ACTS = {
    "any_command": 16,
    "move_on": 10,
    "switch_rule": 10,
    "look": 8,
    "look_at_all": 5,
    "edit": 9,
    "use_mouse": 10,
    "press_button": 9,
    "type_cell": 3,
    "change_setting": 7,
    "change_features": 4,
    "open_table": 5,
    "open_damaged_work": 2,
    "save_and_open": 3,
    "pin": 3,
    "leave_and_go_back": 3,
    "start_again": 1,
}
"""With how often each is chosen."""


def place_of(app):
    """All that must come back, but for the bounds, which follow the size of the plane."""
    scene = scenes.capture(app.state)
    return {
        "cells": [column.texts() for column in scene.table.columns],
        "test rows": app.model.dataset.test_points.rows.tolist(),
        "settings": (*scene.setup[1:], scene.pins),
        "moment": (scene.step, app.model.moment.weights),
        "view": replace(scene.view, bounds=None),
    }


class RandomUser:
    def __init__(self, new_app, folder, chance):
        self.new_app, self.folder, self.chance = new_app, folder, chance
        self.files = []
        self.start()

    def start(self):
        self.app = self.new_app()
        self.app.window.resize(1024, 600)
        self.app.will_answer(self.answer)
        self.app.plane.glides = self.chance.random() < 0.5
        self.wanted = ["Discard"]

    def leave(self):
        self.app.answers.clear()
        self.app.close()

    def pick(self, among):
        print(" ", ascii(picked := self.chance.choice([*among]))[:80], end="")
        return picked

    def begin(self, course):
        self.open_table()
        self.trigger([f"rule_{course}"])
        if self.chance.random() < 0.4:
            self.trigger(["present"])

    def act(self):
        print("\n" + (name := self.chance.choices([*ACTS], ACTS.values())[0]), end="")
        getattr(self, name)()

    def wait(self):
        """Playing is stopped before it moves, so that a seed always gives the same session."""
        self.app.state.player.pause()
        self.app.state.pinned.clear_many()
        while window := QApplication.activeModalWidget() or QApplication.activePopupWidget():
            window.repaint()
            window.close()
        model = self.app.model
        passes = model.run.rule.passes
        if passes > 1000 or (passes > 20 and model.rule.takes is Takes.ANY):  # These run them all.
            model.training.cancel()
            with self.app.state.noting_refusals():
                model.configure(replace(model.rule, passes=12 if model.rule.passes != 12 else 11))
        self.app.settle()

    # Dialogs

    def answer(self, dialog):
        """False keeps it in line for the next dialog."""
        if any(job.busy for job in dialog.findChildren(Job)):
            return False
        if isinstance(dialog, QMessageBox):
            buttons = {button.text(): button for button in dialog.buttons()}
            wanted = (buttons[text] for text in self.wanted if text in buttons)
            next(wanted, dialog.defaultButton() or dialog.buttons()[0]).click()
            return False
        if isinstance(dialog, SizeDialog | GeneratorDialog):
            for field in dialog.findChildren(QSpinBox):
                field.setValue(12)
        if isinstance(dialog, QInputDialog) and not dialog.comboBoxItems():
            dialog.setTextValue("other")
        buttons = dialog.findChild(QDialogButtonBox)
        ok = buttons and buttons.button(QDialogButtonBox.StandardButton.Ok)
        dialog.repaint()
        if ok and ok.isEnabled() and not isinstance(dialog, HomeworkDialog):  # That takes long.
            ok.click()
        else:
            dialog.reject()
        return False

    def file_to_open(self, *_):
        return str(self.pick([*filter(Path.exists, self.files)] or [""])), ""

    def file_to_save(self, _, title, offered, kinds):
        self.files.append(path := self.folder / f"{len(self.files)}{Path(offered).suffix}")
        return str(path), kinds.split(";;")[0]

    # Commands

    def trigger(self, names):
        actions = self.app.actions
        if names := [n for n in names if actions[n].isEnabled() and actions[n].isVisible()]:
            actions[self.pick(names)].trigger()

    def any_command(self):
        """Quit is part of `start_again`."""
        QGuiApplication.clipboard().setText(self.chance.choice([*random_input.TABLES.values()]))
        self.trigger(name for name in self.app.actions if name != "quit")

    def move_on(self):
        self.trigger(["step", "next_update", "next_phase", "forward", "back", *["run_to_end"] * 3])

    def switch_rule(self):
        self.trigger(f"rule_{name}" for name in random_input.RULES)
        if self.chance.random() < 0.7:
            with self.app.state.noting_refusals():
                self.app.model.prefer("passes", self.pick([1, 3, 12]))

    def look(self):
        tabs = [f"tab_{name}" for name in self.app.window.tabs.titles]
        others = ["next_card", "previous_card"] * 4 if self.presenting else tabs
        self.trigger(["present", "third_dimension", "pictures", *others])

    def look_at_all(self):
        """Each tab, or while presenting each card."""
        for name in self.app.window.tabs.titles:
            self.trigger(["next_card" if self.presenting else f"tab_{name}"])
            self.wait()

    def edit(self):
        if self.chance.random() < 0.5 and len(rows := self.app.model.dataset.usable.rows):
            self.app.model.select(np.array([self.pick(rows)]))
        self.trigger(["flip", "delete", "clear", "new_class", "next_class", *["undo", "redo"] * 3])

    # The mouse and the keys

    @property
    def presenting(self):
        return self.app.state.display.show.presenting

    def visible(self, kind):
        found = self.app.window.centralWidget().findChildren(kind)
        return [each for each in found if each.isVisible() and each.isEnabled()]

    def use_mouse(self):
        """On the large view, or on a chart."""
        widget = self.chance.choice([self.app.window.main_view.current] * 2 + self.visible(Chart))
        print(" ", type(widget).__name__, end="")
        widget = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        spots = [
            QPoint(*(side * self.chance.randint(1, 7) // 8 for side in widget.size().toTuple()))
            for _ in range(2)
        ]
        move(widget, spots[0])
        if button := self.pick([LEFT, LEFT, RIGHT, None]):
            QTest.mouseClick(widget, button, PLAIN, spots[0])
        else:
            drag(widget, spots)

    def press_button(self):
        """Not one that stands for a command."""
        self.trigger([self.chance.choice(["tab_compare", "tab_data", "fit", "fit"])])
        self.wait()
        buttons = {
            button.text() or button.accessibleName(): button
            for button in self.visible(QAbstractButton)
            if not button.actions()
        }
        if not buttons:
            return
        if menu := getattr(button := buttons[self.pick(buttons)], "menu", lambda: None)():
            self.use_menu(menu)
        else:
            button.click()

    def use_menu(self, menu):
        menu.aboutToShow.emit()
        if items := {each.text(): each for each in menu.actions() if each.isEnabled()}:
            items[self.pick(items)].trigger()

    def type_cell(self):
        self.trigger(["tab_data"])
        for table in (view.model() for view in self.visible(QTableView)[:1]):
            if table.rowCount():
                cell = self.pick(np.ndindex(min(table.rowCount(), 9), table.columnCount()))
                table.setData(
                    table.index(*cell), self.pick(["0", "2.5", "-1", "a", "?", "", "1e9"])
                )

    def change_setting(self):
        self.app.actions["settings"].trigger()
        popover, settings = self.app.window.settings, settings_of(type(self.app.model.rule))
        controls = popover.typed | popover.listed | popover.switched
        name = self.pick(n for n in controls if controls[n].isVisible() and n != "passes")
        if name in popover.listed:
            controls[name].activated.emit(self.pick(range(controls[name].count())))
        elif name in popover.switched:
            controls[name].click()
        elif name == "start":
            type_into(controls[name], "1, " * (len(self.app.model.moment.weights) - 1) + "0")
        else:
            type_into(
                controls[name], self.pick([random_input.typed_value(settings[name], self.chance)])
            )
        popover.hide()

    def change_features(self):
        model = self.app.model
        if (transform := self.pick([*TRANSFORMS, None, None])) is None:
            choice = replace(model.dataset.choice, test_share=self.pick([0, 0.3, 0.3]))
            model.edit("Choose", replace(model.dataset, choice=choice))
        else:
            with self.app.state.noting_refusals():
                model.configure(transform=transform)

    # Documents

    def open_table(self):
        kind = self.pick([*random_input.TABLES, None])
        if kind is None:
            self.trigger(["new"])
        elif kind in random_input.TARGETS or self.chance.random() < 0.5:
            self.app.window.document.adopt(random_input.dataset_of(kind), kind)
        else:
            self.files.append(path := self.folder / f"{len(self.files)}.csv")
            path.write_text(random_input.TABLES[kind], "utf-8")
            self.app.window.opener.open(path)

    def open_damaged_work(self):
        random_input.write_damaged_work(path := self.folder / "damaged.json", self.chance)
        self.app.window.opener.open(path)

    def save_and_open(self):
        """What Save and its default answers keep of work; a lesson keeps its scene's setup."""
        app, before = self.app, place_of(self.app)
        in_lesson = app.window.open_lesson.scene
        app.actions["save"].trigger()
        path = app.window.document.file.path
        assert not app.window.document.work_to_ask_about
        index = app.window.open_lesson.index
        app.window.opener.new()
        assert app.window.opener.open(path), app.messages[-1:]
        if in_lesson and app.window.open_lesson.scene:
            app.window.opener.show_scene(index)
        self.wait()
        after = place_of(app)
        if in_lesson:
            assert after["settings"][1:] == before["settings"][1:]
        elif path.suffix == ".json":
            assert after == before
        else:
            assert after["cells"] == before["cells"]

    def pin(self):
        if len(self.app.model.run.points):
            self.app.state.pinned.pin_run()

    def leave_and_go_back(self):
        app, before = self.app, place_of(self.app)
        if Session.of(app.window.document).unasked():
            assert app.window.opener.new()
            app.window.recovery.take_up(earlier.kept()[0])
            self.wait()
            assert place_of(app) == before

    def start_again(self):
        """After Quit, with Continue; or after a crash, with its copy."""
        before, crashed = place_of(self.app), self.pick([False, True])
        session = Session.of(self.app.window.document)
        if crashed:
            (folder := copies.root() / f"{self.chance.random()}").mkdir(parents=True, exist_ok=True)
            session.save(folder / recovery.UNSAVED, unwatched)
        else:
            self.wanted = ["Save"]
            self.app.actions["quit"].trigger()
            assert not self.app.window.isVisible()
            before = place_of(self.app)  # Saving a scene may take the cursor to its step.
        self.leave()
        self.start()
        if crashed:
            self.wanted = ["Restore"]
            self.app.window.recovery.offer()
            self.wanted = ["Discard"]
        elif session.cells:
            self.app.do("continue_last")
        else:
            return
        self.wait()
        assert place_of(self.app) == before
