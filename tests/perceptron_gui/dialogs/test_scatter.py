import numpy as np
import pytest

from perceptron_gui.dialogs.importer import ImportDialog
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
    picture, painted = Picture(Picture.of(scatter).colors, 0, 1), words(scatter)
    across, up = (next(w.box for w in painted if w.text == name) for name in ("a<b", "R&D"))
    assert across.top() > up.bottom()
    assert across.left() > up.right()
    markers = []
    for name, color in (("no", LIGHT.negative), ("<yes>", LIGHT.positive)):
        label = next(word for word in painted if word.text.endswith(name))
        centres = picture.patches(color, least=20).mean(axis=1)
        in_legend = np.abs(centres[:, 1] - label.centre[1]) < 4
        assert in_legend.sum() == 1
        assert 0 < label.box.left() - centres[in_legend][0, 0] < 30
        markers += list(centres[~in_legend])
    shares = (markers - markers[0]) / (markers[-1] - markers[0])
    assert shares * (4, 40) == pytest.approx(
        np.array([(0, 0), (3, 10), (1, 30), (4, 40)]), rel=0.03
    )
    assert markers[-1][1] < markers[0][1]
