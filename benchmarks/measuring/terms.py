"""How often the botanical terms are right.

characters.csv is model-labelled. A cell is empty where the species varies or floras differ, and
the margin and lobing of a compound leaf are those of its leaflets.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.pictures import analysed
from benchmarks.tables import heading, row, share_cells
from leafgui.core.shape.terms import terms_of

CHARACTERS = ("margin", "lobing", "division")
LEAVES_PER_SPECIES = 8  # So that a species with many photos does not outweigh the others.


def report(data: Path) -> Iterator[str]:
    """A Markdown table, with the species that set the thresholds apart from the others."""
    scores: dict[tuple[str, str, str], list[list[bool]]] = defaultdict(list)
    with Path(__file__).with_name("characters.csv").open(encoding="utf-8") as file:
        table = list(csv.DictReader(file))
    for species in table:
        folder = data / species["folder"]
        group = "Tuned on" if is_tuned_on(folder) else "Unseen"
        leaves = [words_for(path) for path in sample(folder)]
        for character in CHARACTERS:
            if truth := species[character]:
                for part in ("all", truth):
                    scores[group, character, part].append([truth in words for words in leaves])
    yield from heading(
        "Species", "Character", "Truth", "Number of species", "Leaves right", "95% interval"
    )
    for names, by_species in sorted(scores.items()):
        passes = [right for leaves in by_species for right in leaves]
        yield row(*names, str(len(by_species)), *share_cells(passes))


def is_tuned_on(folder: Path) -> bool:
    if folder.parent.name in ("kew", "porto"):
        return folder.name in sorted(p.name for p in folder.parent.iterdir() if p.is_dir())[::2]
    return folder.parent.name == "field-unknown"


def sample(folder: Path) -> list[Path]:
    """Pictures evenly spread through the folder."""
    paths = sorted(folder.iterdir())
    return sorted({paths[i * len(paths) // LEAVES_PER_SPECIES] for i in range(LEAVES_PER_SPECIES)})


def words_for(path: Path) -> set[str]:
    """Empty if no leaf is found, which makes every character wrong."""
    return {term.word for leaf in analysed(path).leaves[:1] for term in terms_of(leaf.pressed)}
