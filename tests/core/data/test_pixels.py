import numpy as np
import pytest

from core.data.dataset import Dataset
from core.data.pixels import Pen, offered_width, picture_widths
from core.data.transform import weighted_sum
from core.errors import InputError
from core.letters import LETTERS, letter, letters


def test_a_picture_is_offered_for_a_square_count_from_64():
    assert [offered_width(n) for n in (49, 63, 64, 65, 784)] == [None, None, 8, None, 28]
    assert (picture_widths(35), picture_widths(7)) == ([5, 7], [])


@pytest.mark.parametrize(
    ("values", "pen"),
    [
        ([0, 0, 0, 16], Pen(0, 16, True)),
        ([255, 255, 255, 3], Pen(255, 3, True)),
        ([-1, -1, 0.5, 1], Pen(-1, 1, False)),
        ([0, 0, 0, 0], Pen(0, 1, True)),
    ],
)
def test_the_pen_has_the_paper_and_the_ink_of_the_data(values, pen):
    assert Pen.of(Dataset.of(np.array([values], float), np.array([1]))) == pen


def test_a_stroke_joins_its_ends_and_can_be_rubbed_out():
    pen, ends = Pen(0, 1, True), np.array([(0.9, 1.1), (3.2, 1.9)])
    drawn = pen.stroke(np.zeros((4, 3)), *ends)
    assert drawn.tolist() == [[0, 1, 0]] * 4
    assert pen.shifted(pen.shifted(drawn, 1), -1).tolist() == drawn.tolist()
    assert not pen.shifted(pen.shifted(drawn, 1), 1).any()
    assert pen.stroke(drawn, ends[0], ends[0], erase=True)[:, 1].tolist() == [0, 1, 1, 1]


def test_a_grey_pen_has_soft_edges_in_whole_numbers():
    drawn = Pen(0, 255, True).stroke(np.zeros((28, 28)), *np.array([(4, 14.5), (20, 14.5)]))
    assert drawn[10, 12:17].tolist() == pytest.approx([0, 230, 255, 230, 0], abs=1)


def test_letters_are_shifted_by_a_pixel_at_most_and_speckled_by_the_noise():
    clean, noisy = (letters(200, noise, 3).points.x for noise in (0, 0.5))
    shifts = [(right, down) for right in (-1, 0, 1) for down in (-1, 0, 1)]
    found = {
        shift
        for row, x in enumerate(clean)
        for shift in shifts
        if np.array_equal(x, letter(LETTERS[row % 4], *shift).ravel())
    }
    assert found == set(shifts)
    assert (clean != noisy).mean() == pytest.approx(0.05, abs=0.005)
    with pytest.raises(InputError):
        letters(100_001, 0, 0)


def test_many_features_are_summed_in_the_order_of_the_rule():
    random = np.random.default_rng(0)
    weights, x = random.normal(size=65), random.normal(size=(300, 64))
    by_hand = np.zeros(300)
    for weight, column in zip(weights, [*x.T, 1], strict=True):
        by_hand += weight * column
    assert weighted_sum(weights, x, snap=True).tolist() == by_hand.tolist()
