import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of real pictures."""
    if not os.environ.get("LEAFGUI_DATA"):
        pytest.skip("needs real pictures: set LEAFGUI_DATA to their folder")
    return Path(os.environ["LEAFGUI_DATA"]).resolve()


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's settings and data."""
    monkeypatch.setenv("LEAFGUI_HOME", str(tmp_path_factory.mktemp("home")))
