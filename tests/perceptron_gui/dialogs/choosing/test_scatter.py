import numpy as np
import pytest

from perceptron_gui.dialogs.importing.importer import ImportDialog
from perceptron_gui.widgets.theme import LIGHT
from tests.pixels import Picture, named, words


@pytest.fixture
def scatter_of(qtbot, new_app, tmp_path):
    def show(text):
        (path := tmp_path / "table.csv").write_text(text, encoding="utf-8")
        qtbot.addWidget(dialog := ImportDialog(path, None, None))
        dialogs.append(dialog)
        dialog.show()
        qtbot.waitUntil(dialog.open_button.isEnabled)
        return named(dialog, "Scatter plot of the chosen points")

    dialogs = []
    return show


def test_the_scatter_has_each_point_the_titles_and_the_classes(scatter_of):
    scatter = scatter_of("a<b,R&D,kind\n0,0,no\n1,30,<yes>\n3,10,no\n4,40,<yes>\n")
    picture, painted = Picture.of(scatter), words(scatter)
    across, up = (next(w.box for w in painted if w.text == name) for name in ("a<b", "R&D"))
    assert across.top() > up.bottom()
    assert across.left() > up.right()
    markers = []
    for name, color in (("no", LIGHT.negative), ("<yes>", LIGHT.positive)):
        label = next(word for word in painted if word.text.endswith(name))
        centres = picture.patches(color, least=20).mean(axis=1)
        in_legend = np.abs(picture.pixel(centres)[:, 1] - label.centre[1]) < 4
        assert in_legend.sum() == 1
        assert 0 < label.box.left() - picture.pixel(centres[in_legend])[0, 0] < 30
        markers += list(centres[~in_legend])
    wanted = [(0, 0), (3, 10), (1, 30), (4, 40)]
    assert picture.pixel(markers) == pytest.approx(picture.pixel(wanted), abs=1.5)


def test_with_one_feature_each_class_has_a_row_and_a_long_title_is_cut(scatter_of):
    scatter = scatter_of(f"{'long ' * 40},kind\n1,no\n2,no\n2,yes\n5,yes\n")
    picture = Picture.of(scatter)
    for color, y, values in ((LIGHT.negative, 0.4, (1, 2)), (LIGHT.positive, 0.6, (2, 5))):
        assert all(picture.has(color, (x, y)) for x in values)
    title = next(word for word in words(scatter) if word.text.startswith("long"))
    assert 0 < title.box.left() < title.box.right() < scatter.width()
