import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from leafgui.cli.main import cli
from leafgui.core.drawn.pictures import leaf_picture
from tests.drawings import save, species_folder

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


@pytest.fixture(scope="session")
def species(tmp_path_factory):
    """A folder with four drawn leaves of each of three species. Do not change it."""
    return species_folder(tmp_path_factory.mktemp("species"))


@pytest.fixture(scope="session")
def oak(tmp_path_factory):
    """A drawn oak leaf that is not in `species`."""
    return save(leaf_picture("Quercus robur", 9), tmp_path_factory.mktemp("oak") / "dub é.PNG")


@pytest.fixture
def leafgui():
    """Runs a command; its result has the JSON lines that it printed as `records`."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        if "--json" in arguments:
            result.records = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run
