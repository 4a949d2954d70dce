"""The controls that correct how a file is read."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from core.files.form import SPACES, Format
from core.files.reading import Reading
from perceptron_gui.widgets import controls

_FIELDS: dict[str, tuple[str, dict[object, str]]] = {
    "sheet": ("Sheet", {}),
    "separator": (
        "Separator",
        {",": "comma", ";": "semicolon", "\t": "tab", SPACES: "spaces", "|": "bar", ":": "colon"},
    ),
    "decimal": ("Decimal mark", {".": "point", ",": "comma"}),
    "header": ("Header", {True: "yes", False: "no"}),
    "encoding": (
        "Encoding",
        {
            "utf-8": "UTF-8",
            "utf-8-sig": "UTF-8 with BOM",
            "utf-16": "UTF-16",
            "cp1252": "Western",
            "cp1250": "Central European",
            "cp1251": "Cyrillic",
            "cp1254": "Turkish",
            "cp850": "DOS",
            "mac-roman": "Old Mac",
            "gb18030": "Chinese, simplified",
            "cp950": "Chinese, traditional",
            "cp932": "Japanese",
            "cp949": "Korean",
        },
    ),
}


class FormBar(QWidget):
    changed = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.boxes = {field: controls.combo(title) for field, (title, _) in _FIELDS.items()}
        self._titles = {field: QLabel(title) for field, (title, _) in _FIELDS.items()}
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(2)
        for place, (field, box) in enumerate(self.boxes.items()):
            options = [(text, value) for value, text in _FIELDS[field][1].items()]
            controls.fill(box, [("detect", None), *options])
            box.activated.connect(self.changed)
            self._titles[field].setProperty("role", "note")
            layout.addWidget(self._titles[field], 0, place)
            layout.addWidget(box, 1, place)
        self.transpose = QCheckBox("Points in columns")
        self.transpose.setToolTip("Read each column as a point, and each row as a feature")
        self.transpose.clicked.connect(self.changed)
        layout.addWidget(self.transpose, 1, len(self.boxes))
        self.offer("sheet", False)

    @property
    def form(self) -> Format:
        """Only what the user has set: the rest is detected anew, as it may depend on that."""
        chosen = {field: box.currentData() for field, box in self.boxes.items()}
        return Format(**chosen, transpose=self.transpose.isChecked())

    def offer(self, field: str, offered: bool) -> None:
        self.boxes[field].setVisible(offered)
        self._titles[field].setVisible(offered)

    def show_detected(self, reading: Reading) -> None:
        form, sheets = reading.form, reading.sheets
        for field, box in self.boxes.items():
            if field != "sheet" and box.currentData() is None:
                value = getattr(form, field)
                how = "assumed" if field == "encoding" and reading.assumed_encoding else "found"
                found = f"{_FIELDS[field][1].get(value, value)} ({how})"
                box.setItemText(0, "detect" if value is None else found)
        if sheets:
            controls.fill(self.boxes["sheet"], ((name, name) for name in sheets), form.sheet)
            for field in ("sheet", "separator", "encoding"):
                self.offer(field, field == "sheet")
