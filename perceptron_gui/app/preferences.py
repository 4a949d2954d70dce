"""What is remembered from one start to the next."""

from contextlib import suppress

import msgspec
from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from core.errors import InputError
from core.learners.common.rule import Rule
from core.learners.common.setting import Scope
from core.learners.registry import DEFAULT_RULE, rule_from_json, rule_to_json


def prefers_dark() -> bool:
    system = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return bool(QSettings().value("dark", system, type=bool))


def remember_dark(dark: bool) -> None:
    QSettings().setValue("dark", dark)


def usual_rule() -> Rule:
    with suppress(msgspec.DecodeError, InputError):
        stored = msgspec.json.decode(str(QSettings().value("rule", "", type=str)), type=dict)
        rule = rule_from_json(stored)
        return rule.without(*rule.in_scope(Scope.DATA))
    return DEFAULT_RULE


def restore_size(window: QWidget) -> None:
    geometry = QSettings().value("geometry")
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        room = window.screen().availableSize() - QSize(8, 40)  # The frame is not known yet.
        window.resize(QSize(1280, 720).boundedTo(room))


def remember(window: QWidget, rule: Rule) -> None:
    settings = QSettings()
    settings.setValue("geometry", window.saveGeometry())
    settings.setValue("rule", msgspec.json.encode(rule_to_json(rule)).decode())
