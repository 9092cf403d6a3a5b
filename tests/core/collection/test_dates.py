import pytest

from leafgui import LeafguiError
from leafgui.core.collection.dates import day_comes_first, standard_date


@pytest.mark.parametrize(
    "text", ["2024/3/5", "2024-03-05 00:00:00", "5. 3. 2024", "5-Mar-2024", "March 5, 2024"]
)
def test_one_day_in_many_spellings(text):
    assert standard_date(text, None) == "2024-03-05"


@pytest.mark.parametrize("text", ["1998", "spring 1998", "2024-03", "2024-03-05/2024-03-09"])
def test_anything_but_a_day_is_kept(text):
    assert standard_date(text, None) == text


def test_the_column_settles_the_order():
    assert standard_date("5/3/2024", day_comes_first(["5/3/2024", "25/3/2024"])) == "2024-03-05"
    assert standard_date("5/3/2024", day_comes_first(["3/25/2024"])) == "2024-05-03"
    assert day_comes_first(["3/25/2024", "25/3/2024"]) is None


@pytest.mark.parametrize("text", ["5/3/2024", "25/3/24", "45418", "2023-02-29", "31/31/2024"])
def test_nothing_is_guessed(text):
    with pytest.raises(LeafguiError, match=text):
        standard_date(text, None)
