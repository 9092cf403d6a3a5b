import gc
import weakref

import pytest

from leafgui.gui.shell.garbage import ShortCollections


@pytest.fixture
def collect():
    def run(longest_s):
        gc.callbacks.append(ShortCollections(longest_s))
        gc.collect()
        gc.callbacks.pop()

    yield run
    gc.unfreeze()


@pytest.mark.parametrize(("longest_s", "searched"), [(0, False), (60, True)])
def test_only_what_survives_a_long_collection_is_passed_over(collect, longest_s, searched):
    survivor = []
    collect(longest_s)
    assert any(each is survivor for each in gc.get_objects()) == searched


def test_a_page_that_is_passed_over_is_still_freed(window, state, settle, collect):
    held = state.shown.analysis, state.shown.leaf, state.overlay, window.context.pictures.loaded
    held = [weakref.ref(each) for each in held]
    collect(0)
    window.context.pictures.close(window.context.pictures.pages)
    window.opener.sample.trigger()
    settle()
    assert [each() for each in held] == [None] * 4
