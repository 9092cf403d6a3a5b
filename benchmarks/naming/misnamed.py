"""How many wrong names a collection's list of possibly misnamed specimens catches."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.pictures import analysed, photos
from benchmarks.tables import SHARES, heading, share_row
from leafgui.core.collection.outliers import outliers
from leafgui.core.descriptors.learned import COMBINED
from leafgui.core.recognition.references import Query, References
from leafgui.storage.guide import built_in_priors
from leafgui.workflows.identify.describer import Describer

_PICTURES = slice(10, 22)
_MISTAKES, _ROUNDS = 9, 10


def swedish_leaves(data: Path) -> Iterator[tuple[str, Query]]:
    describer = Describer.of([COMBINED], appearance=False)
    for folder in sorted(filter(Path.is_dir, (data / "swedish").iterdir())):
        for path in photos(folder)[_PICTURES]:
            leaf = max(analysed(path).leaves, key=lambda leaf: leaf.tissue.area_px)
            yield folder.name, describer.describe(leaf.cutout)[COMBINED.key]


def report(data: Path) -> Iterator[str]:
    truths, queries = zip(*swedish_leaves(data), strict=True)
    groups = [str(row) for row in range(len(truths))]
    prior, rng = built_in_priors().outline, np.random.default_rng(0)
    caught, mended, accused = [], [], []
    for _ in range(_ROUNDS):
        names, wrong = list(truths), rng.permutation(len(truths))[:_MISTAKES].tolist()
        for row in wrong:
            names[row] = str(rng.choice(sorted(set(truths) - {truths[row]})))
        listed = {o.row: o.rather for o in outliers(References.of(names, queries), groups, prior)}
        caught += [row in listed for row in wrong]
        mended += [listed.get(row) == truths[row] for row in wrong]
        accused += [row in listed for row in range(len(truths)) if row not in wrong]
    yield from heading(*SHARES)
    yield share_row("Swedish", "Misnamed, and listed", caught)
    yield share_row("Swedish", "Misnamed, and the right name suggested", mended)
    yield share_row("Swedish", "Rightly named, but listed", accused)
