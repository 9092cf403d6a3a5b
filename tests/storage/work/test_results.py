import pytest

from leafgui.storage.files import user_folder
from leafgui.storage.work.results import read_result, write_result


@pytest.mark.parametrize("count", [0, 3])
def test_a_record_comes_back_in_its_order_and_only_if_made_alike(count):
    leaves = [{"leaf": n, "name": "two\nlines\N{LINE SEPARATOR}"} for n in range(count)]
    record = {"file": "a.png", "leaves": leaves, "flags": []}
    write_result("abc", "so", record)
    assert list(read_result("abc", "so").items()) == list(record.items())
    assert read_result("abc", "otherwise") is None


@pytest.mark.parametrize("lines", [0, 1, 2])
def test_a_record_that_has_lost_leaves_is_not_used(lines):
    write_result("abc", "so", {"leaves": [{}, {}]})
    (path,) = (user_folder() / "cache").glob("*/*")
    path.write_text("\n".join(path.read_text().splitlines()[:lines]))
    assert read_result("abc", "so") is None


def test_a_record_need_not_be_about_leaves():
    write_result("abc", "so", {"width": 3})
    assert read_result("abc", "so") == {"width": 3}
