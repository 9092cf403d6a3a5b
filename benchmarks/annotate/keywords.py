"""The experiment of Oujoura, Minaoui and Fakir (2012) on ETH-80."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.tables import heading, row
from leafgui.core.analysis import analyse
from leafgui.core.arrays import Matrix
from leafgui.core.evaluation.published import F1_SCORES
from leafgui.core.keywords.features import FEATURES, REGION_COMBINED
from leafgui.core.keywords.training import TrainingRegion, TrainingSet, mean_f1, word_scores
from leafgui.core.keywords.vocabulary import EMBEDDING, UNSMOOTHED, WITH_APPEARANCE
from leafgui.core.task import Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile, named_pictures
from leafgui.workflows.annotate.vocabulary import InputReader, examples_in
from leafgui.workflows.parallel import in_order

COMBINED = REGION_COMBINED.key
ON_GREY = {f"{key} grey": FEATURES[key].with_settings({"levels": "grey"}) for key in F1_SCORES}


def report(data: Path) -> Iterator[str]:
    """Lines of Markdown tables. Appearance is scored if its model is installed."""
    reader = InputReader.of(list(FEATURES.values()))

    def read(named: tuple[str, PictureFile]) -> tuple[TrainingRegion, float]:
        word, file = named
        leaf = analyse(load_picture(file), Recipe("region-growing", keep_stalks=True)).leaves[0]
        truth = load_picture(PictureFile(data / "eth80-masks" / f"{file.path.stem}.png")).grey > 127
        found = leaf.tissue.within((0, 0, truth.shape[1], truth.shape[0]))
        grey = {key: each.describe(leaf.cutout) for key, each in ON_GREY.items()}
        region = TrainingRegion((word,), file.name.split("-")[0], reader.inputs(leaf.cutout) | grey)
        return region, (found & truth).sum() / (found | truth).sum()

    regions, overlaps = zip(*in_order(read, named_pictures(data / "eth80")), strict=True)
    plain = InputReader.of([])
    leaves = [plain.inputs(e.cutout)[UNSMOOTHED] for e in examples_in(data / "porto", Task())]
    yield from tables(TrainingSet(regions), overlaps, np.array(leaves))


def tables(training_set: TrainingSet, overlaps: Sequence[float], leaves: Matrix) -> Iterator[str]:
    truths = [region.words for region in training_set.regions]
    keys = [key for key in training_set.regions[0].inputs if key not in (UNSMOOTHED, EMBEDDING)]
    given = {key: training_set.held_out_words(key, Task()) for key in keys}
    scores = {key: word_scores(truths, words) for key, words in given.items()}
    kept = training_set.held_out_known
    turned_away = ~training_set.familiarity().knows(leaves)
    combined = [key for key in (COMBINED, WITH_APPEARANCE) if key in scores]

    yield from heading("Measure", "Result")
    yield row(f"Mean IoU of region growing, {len(overlaps)} pictures", f"{np.mean(overlaps):.3f}")
    yield row("Views of unseen ETH-80 objects that keep a keyword", f"{kept.mean():.1%}")
    yield row(f"Porto's {len(leaves)} leaves given no ETH-80 keyword", f"{turned_away.mean():.1%}")

    yield ""
    yield from heading("Descriptor", "F1", "F1, counting regions turned away as missed")
    for key in (*F1_SCORES, *ON_GREY, *combined):
        answers = zip(given[key], training_set.held_out_kept(key), strict=True)
        left = [words if keep else () for words, keep in answers]
        both = (scores[key], word_scores(truths, left))
        yield row(
            f"{key} mask" if key in F1_SCORES else key, *(f"{100 * mean_f1(s):.2f}" for s in both)
        )

    columns: dict[str, Sequence[float]] = {}
    for key in (*F1_SCORES, *combined):
        if key in F1_SCORES:
            columns[f"{key}, paper"] = F1_SCORES[key]
        f1s = [100 * score.f1 for score in scores[key].values()]
        columns[key] = [*f1s, np.mean(f1s)]
    yield ""
    yield from heading("F1", *columns)
    for name, *figures in zip([*scores[COMBINED], "mean"], *columns.values(), strict=True):
        yield row(name, *(f"{figure:.2f}" for figure in figures))
