import pytest

from core.errors import InputError
from core.text.typed import typed_numbers, typed_whole


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("0,5; 1", (0.5, 1)),
        ("(0,5; -1,25); 2,000", (0.5, -1.25, 2)),
        ("1,2,3", (1, 2, 3)),
        ("1,2", (1, 2)),
        ("1, -0.8 1/2", (1, -0.8, 0.5)),
        ("(1,2); 3", (1, 2, 3)),
        ("0,0.5, 1", (0, 0.5, 1)),
    ],
)
def test_lists_as_people_type_them(text, numbers):
    assert typed_numbers(text) == numbers


@pytest.mark.parametrize("text", ["0,5 1", "0,5, 1", "1,000,2", "0,05,1"])
def test_a_list_that_could_be_read_in_two_ways_is_refused(text):
    with pytest.raises(InputError, match="one number or several"):
        typed_numbers(text)


def test_a_whole_number_with_a_point_before_three_digits_is_refused():
    assert typed_whole("10,000") == typed_whole("10 000") == 10_000
    with pytest.raises(InputError, match="thousands or decimals"):
        typed_whole("10.000")
