"""The rules that keep the code easy to find one's way in."""

import ast
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = sorted(ROOT.glob("leafgui/**/*.py"))


def types_in(module):
    """The names of a module's classes and type aliases."""
    for node in ast.walk(ast.parse(module.read_bytes())):
        match node:
            case ast.ClassDef(name=name):
                yield name
            case ast.AnnAssign(target=ast.Name(id=name), annotation=ast.Name(id="TypeAlias")):
                yield name


def test_no_folder_holds_more_than_twenty_files():
    trees = "leafgui", "tests", "benchmarks", "training"
    counts = Counter(path.parent for tree in trees for path in ROOT.glob(f"{tree}/**/*.py"))
    assert counts[ROOT / "leafgui" / "core"]
    assert {folder: count for folder, count in counts.items() if count > 20} == {}


def test_no_class_name_means_two_things():
    homes = defaultdict(list)
    for module in MODULES:
        for name in types_in(module):
            homes[name.lstrip("_")].append(module)
    assert {"Leaf", "Point"} <= homes.keys()
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
