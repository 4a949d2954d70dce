"""The light and the dark look, from one table of colours."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPainter, QPalette, QPen, QTransform
from PySide6.QtWidgets import QApplication

from core.data.points import NEGATIVE, POSITIVE
from perceptron_gui.widgets import shapes

FONT_FILE = files("fontpkg_inter").joinpath("files", "Inter[opsz,wght].ttf")


@dataclass(frozen=True, eq=False)
class Colors:
    window: str
    card: str
    border: str
    field: str
    text: str
    muted: str
    faint: str
    hover: str
    chosen: str
    positive: str
    negative: str
    positive_side: str
    negative_side: str
    current: str
    current_wash: str
    wrong: str
    good: str
    warning: str
    mine: str
    first: str
    second: str
    third: str
    fourth: str

    def of_series(self, number: int) -> str:
        """One of several lines. After four, hues that are spread as evenly as they can be."""
        if number < 4:
            return (self.first, self.second, self.third, self.fourth)[number]
        return QColor.fromHslF((0.41 + 0.382 * number) % 1, 0.5, 0.55).name()

    def of_pin(self, letter: str) -> str:
        return self.of_series(ord(letter) - ord("A"))

    def of_class(self, label: int) -> str:
        if label <= POSITIVE:
            return (self.negative, self.positive, self.text)[label]
        if label - 2 < len(_MORE_CLASSES):
            return _MORE_CLASSES[label - 2][self is DARK]
        # Hues by the golden angle, in three depths, so that no two come out alike.
        lightness = (0.58 if self is DARK else 0.26) + 0.07 * (label % 3)
        return QColor.fromHslF(label * 0.382 % 1, 0.62, lightness).name()

    def of_region(self, label: int) -> str:
        """The tint of the spots that a class wins."""
        if label <= POSITIVE:
            return (self.negative_side, self.positive_side)[label]
        card, ink = QColor(self.card), QColor(self.of_class(label))
        pairs = zip(*((c.red(), c.green(), c.blue()) for c in (card, ink)), strict=True)
        return QColor(*(round(0.87 * under + 0.13 * over) for under, over in pairs)).name()

    def of_sign(self, value: float) -> str:
        """The colour of the class that has this sign; the plain text colour for 0."""
        return self.positive if value > 0 else self.negative if value < 0 else self.text


_TABLE = {
    #                light      dark
    "window":        ("#F6F8FA", "#14171C"),
    "card":          ("#FFFFFF", "#1D2128"),
    "border":        ("#D8DEE4", "#363D47"),
    "field":         ("#B0B6BC", "#4A525E"),
    "text":          ("#1F2328", "#E8ECF1"),
    "muted":         ("#59636E", "#A2ACB8"),
    "faint":         ("#8C959F", "#737D89"),
    "hover":         ("#E9EDF1", "#2A303A"),
    "chosen":        ("#DAE6F2", "#2B3F55"),
    "positive":      ("#0072B2", "#4AA8E8"),
    "negative":      ("#D55E00", "#F08A3C"),
    "positive_side": ("#E8F2F8", "#1D2D3B"),
    "negative_side": ("#FCF0E8", "#342923"),
    "current":       ("#7A3EC8", "#BE95F7"),
    "current_wash":  ("#EDE3FB", "#3B2F55"),
    "wrong":         ("#D1242F", "#FF6B72"),
    "good":          ("#1A7F37", "#56C675"),
    "warning":       ("#946200", "#E3B341"),
    "mine":          ("#BF3989", "#F285C2"),
    "first":         ("#009E8E", "#3DD6C4"),
    "second":        ("#B58A00", "#E8CB54"),
    "third":         ("#4F5BD5", "#8F99FF"),
    "fourth":        ("#8C564B", "#D1A198"),
}  # fmt: skip

_MORE_CLASSES = (
    ("#00875F", "#3FCF9E"),
    ("#B8488C", "#EE8FC6"),
    ("#9A7B00", "#E5CB4F"),
    ("#4B5563", "#B8C0CC"),
    ("#0093A8", "#5FD9EA"),
    ("#8C4A2F", "#C99A83"),
    ("#3F46B8", "#949BFF"),
    ("#5C8A00", "#A5D64C"),
)
"""From the third class on."""

LIGHT, DARK = (Colors(**{name: pair[i] for name, pair in _TABLE.items()}) for i in (0, 1))
_in_use = LIGHT


def colors() -> Colors:
    """The colours in use. When they change, every widget gets a PaletteChange event."""
    return _in_use


def apply(app: QApplication, dark: bool = False) -> None:
    global _in_use
    _in_use = c = DARK if dark else LIGHT
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.card), QColor(c.window))
    for color, roles in {
        c.card: (role.Base, role.ToolTipBase),
        c.window: (role.AlternateBase,),
        c.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        c.faint: (role.PlaceholderText,),
        c.chosen: (role.Highlight,),
        c.positive: (role.Link, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(color))
    palette.setColor(role.HighlightedText, QColor(c.text))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.faint))
    if first := not app.styleSheet():
        app.setStyle("Fusion")
    app.setPalette(palette)
    sheet = Template(files("assets").joinpath("style.qss").read_text("utf-8"))
    icons = Path(str(files("assets").joinpath("icons"))).as_posix()
    app.setStyleSheet(sheet.substitute(asdict(c), icons=icons))
    if first:  # Last, because a new style brings back the system's fonts for menus and tables.
        app.setFont(_inter(app.font().family()))
        font.cache_clear()


def _inter(fallback: str) -> QFont:
    # Given a path, Qt on Linux finds only the regular weight.
    QFontDatabase.addApplicationFontFromData(FONT_FILE.read_bytes())
    inter = QFont(["Inter", fallback])
    inter.setPixelSize(13)
    inter.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # One width anywhere.
    # Beside a digit, Inter swaps signs and brackets for glyphs that have no text in a PDF.
    inter.setFeature(QFont.Tag("calt"), 0)
    return inter


@lru_cache(128)
def font(size: float, bold: bool = False) -> QFont:
    """The app's font at a size in pixels."""
    chosen = QApplication.font()
    chosen.setPixelSize(round(size))
    chosen.setBold(bold)
    return chosen


def wash(color: str, opacity: float) -> str:
    """A colour of the table, made see-through."""
    return f"#{round(255 * opacity):02X}{color[1:]}"


def draw_marker(
    painter: QPainter, at: QPointF, label: int, radius: float, c: Colors, hollow: bool = False
) -> None:
    """A blue circle for +1, an orange square for −1, and a shape or a letter for any other."""
    color = QColor(c.of_class(label))
    painter.setPen(QPen(color, radius / 3.5) if hollow else QPen(QColor(c.card), radius / 8))
    painter.setBrush(QColor(c.card) if hollow else color)
    radius *= 0.85 if hollow else 1
    if label == POSITIVE:
        painter.drawEllipse(at, radius, radius)
    elif label == NEGATIVE:
        half = radius * 0.9
        painter.drawRect(QRectF(at.x() - half, at.y() - half, 2 * half, 2 * half))
    else:
        if label >= shapes.SHAPED:  # A letter's strokes are too thin for a rim.
            painter.setPen(QPen(color, radius / 10))
        painter.drawPath(QTransform(radius, 0, 0, radius, at.x(), at.y()).map(shapes.shape(label)))
