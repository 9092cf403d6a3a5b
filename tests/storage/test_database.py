import pytest

from leafgui import LeafguiError
from leafgui.storage.database import transaction, version_of

SCHEMA = "CREATE TABLE leaves (name); INSERT INTO leaves VALUES ('oak')"


def add_column(name):
    return lambda db: db.execute(f"ALTER TABLE leaves ADD COLUMN {name} DEFAULT 0")


def read(path, version, migrations):
    with transaction(path, SCHEMA, version, migrations) as db:
        return version_of(db), db.execute("SELECT * FROM leaves").fetchall()


@pytest.fixture
def old(tmp_path):
    read(tmp_path / "old.sqlite", 1, {})
    return tmp_path / "old.sqlite"


def test_each_migration_runs_once(old):
    steps = {1: add_column("area"), 2: add_column("width")}
    assert read(old, 3, steps) == read(old, 3, steps) == (3, [("oak", 0, 0)])


def test_a_failed_migration_leaves_the_file_as_it_was(old):
    with pytest.raises(LeafguiError, match="duplicate column"):
        read(old, 3, {1: add_column("area"), 2: add_column("area")})
    assert read(old, 3, {}) == (1, [("oak",)])
