"""The tables of a collection's SQLite catalogue."""

VERSION = 1
CATALOGUE = "collection.sqlite"

_NOW = "strftime('%Y-%m-%dT%H:%M:%S+00:00', 'now')"

# Triggers keep the history of names, so that no way of writing can leave it out.
SCHEMA = f"""
CREATE TABLE IF NOT EXISTS specimens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    species TEXT NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0,
    source TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    page INTEGER NOT NULL,
    mm_per_px REAL,
    diameter_mm REAL,
    plant TEXT NOT NULL DEFAULT '',
    collector TEXT NOT NULL DEFAULT '',
    date TEXT NOT NULL DEFAULT '',
    place TEXT NOT NULL DEFAULT '',
    notes TEXT NOT NULL DEFAULT '',
    added TEXT NOT NULL DEFAULT ({_NOW}),
    bbox TEXT NOT NULL,
    footprint BLOB NOT NULL,
    mask_sha256 TEXT NOT NULL,
    recipe TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS specimens_by_page ON specimens (sha256, page);
CREATE VIEW IF NOT EXISTS kept AS SELECT * FROM specimens WHERE NOT deleted;

CREATE TABLE IF NOT EXISTS names (
    specimen INTEGER NOT NULL,
    species TEXT NOT NULL,
    given TEXT NOT NULL DEFAULT ({_NOW})
);
CREATE INDEX IF NOT EXISTS names_by_specimen ON names (specimen);
CREATE TRIGGER IF NOT EXISTS named AFTER INSERT ON specimens
BEGIN INSERT INTO names (specimen, species) VALUES (new.id, new.species); END;
CREATE TRIGGER IF NOT EXISTS renamed AFTER UPDATE OF species ON specimens
WHEN new.species != old.species
BEGIN INSERT INTO names (specimen, species) VALUES (new.id, new.species); END;
CREATE TRIGGER IF NOT EXISTS purged AFTER DELETE ON specimens
BEGIN DELETE FROM names WHERE specimen = old.id; END;

CREATE TABLE IF NOT EXISTS leaf_types (species TEXT PRIMARY KEY, compound INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS about (key TEXT PRIMARY KEY, text TEXT NOT NULL)
"""
