from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import confusion_matrix

from leafgui.core.cutout import Cutout
from leafgui.core.descriptors.catalog import DESCRIPTORS
from leafgui.core.evaluation.confusion import Confusion
from leafgui.core.evaluation.leaves import Clues, Leaves
from leafgui.core.evaluation.shape_map import UPRIGHT_OUTLINE, ShapeMap
from leafgui.core.evaluation.trials import run_trials
from leafgui.core.evaluation.tuning import fit_weights, tune
from leafgui.core.geometry.outline import mirror
from leafgui.core.recognition.references import References
from leafgui.core.task import CancelledError, Task
from tests.blades import blade_outline

FOURIER = DESCRIPTORS["fourier"].with_settings({"harmonics": 2})
SPECIES = np.repeat(list("abcd"), 20).tolist()
TRAINS = np.array([np.arange(80) % 2 == 0, np.arange(80) % 4 < 2])


@pytest.fixture
def leaves():
    """Size parts a and b from c and d, and leaf type parts a and c from b and d."""
    sizes = np.repeat([20.0, 20, 200, 200], 20)
    types = {"a": False, "b": True, "c": False, "d": True}
    return Leaves(SPECIES, list(map(str, range(80))), sizes, np.ones(80, bool), types)


@pytest.fixture
def noise(leaves):
    values = np.random.default_rng(0).uniform(0, 0.2, (80, 8)).astype(np.float32)
    return References(SPECIES, values, leaves.diameters_mm)


def test_numbered_species_are_in_natural_order_and_keep_their_own_scores():
    species = np.repeat(["10. Oak", "9. Elm", "ash", "Yew"], 20).tolist()
    numbered = Leaves(species, list(map(str, range(80))), np.ones(80), np.ones(80, bool), {})
    values = np.repeat(np.eye(4), 20, axis=0) + np.random.default_rng(0).normal(0, 0.01, (80, 4))
    described = References(species, np.tile(values, 2).astype(np.float32), numbered.diameters_mm)
    outcomes = run_trials(numbered, described, FOURIER, TRAINS, Task())
    assert numbered.names == ["9. Elm", "10. Oak", "ash", "Yew"]
    assert outcomes[Clues.F].score.top1 > 0.95


def test_each_clue_tells_what_it_knows_and_no_more(leaves, noise):
    outcomes = run_trials(leaves, noise, FOURIER, TRAINS, Task())
    top1 = [outcomes[clues].score.top1 for clues in Clues]
    assert top1[:3] == pytest.approx([0.25, 0.5, 0.5], abs=0.15)
    assert top1[3] == 1


def test_shape_distances_are_worked_out_once_for_each_leaf(leaves, noise):
    calls = []

    def counting(*arguments, **settings):
        calls.append(1)
        return FOURIER.metric.distances(*arguments, **settings)

    counted = replace(FOURIER, metric=replace(FOURIER.metric, distances=counting))
    assert len(run_trials(leaves, noise, counted, TRAINS, Task())) == 4
    assert len(calls) == (~TRAINS).any(axis=0).sum()


@pytest.mark.parametrize(
    ("change", "clues", "reason"),
    [
        ({"diameters_mm": np.full(80, np.nan)}, Clues.FS, "No leaf has a scale"),
        ({"diameters_mm": np.tile([9, np.nan], 40)}, Clues.FSC, "Only 40 of 80"),
        ({"compound": {}}, Clues.FC, "No species is marked"),
        ({"compound": {"a": False}}, Clues.FC, "is simple"),
    ],
)
def test_an_unsupported_row_says_why(leaves, noise, change, clues, reason):
    leaves = replace(leaves, **change)
    assert reason in leaves.why_not(clues)
    assert clues not in run_trials(leaves, noise, FOURIER, TRAINS, Task())


def test_confusions_agree_with_scikit_learn_and_lead_to_their_leaves(leaves, noise):
    outcome = run_trials(leaves, noise, FOURIER, TRAINS, Task())[Clues.F]
    confusion, truths = Confusion(leaves, outcome), np.tile(leaves.truths, (2, 1))
    expected = confusion_matrix(truths[~TRAINS], outcome.answers[~TRAINS])
    assert np.array_equal(confusion.counts, expected)
    worst = confusion.mistakes()[0]
    assert worst.count == (expected * (1 - np.eye(4))).max()
    rows = confusion.rows_behind(worst.truth, worst.answer)
    assert set(leaves.truths[rows]) == {worst.truth}
    assert (outcome.answers[:, rows] == worst.answer).sum() == worst.count


def test_tuning_finds_a_better_weight(leaves, noise):
    faint = FOURIER.with_settings({"size_weight": 0.02})
    tuning = tune(leaves, noise, faint, TRAINS[0], Task())
    assert tuning.weights["size_weight"] > 0.02
    assert tuning.after.top1 > tuning.before.top1
    assert tuning.after.tested == 40


def test_tuning_never_looks_at_the_test_leaves(leaves, noise):
    train, faint = TRAINS[0], FOURIER.with_settings({"size_weight": 0.02})
    other = replace(leaves, diameters_mm=np.where(train, leaves.diameters_mm, 77))
    spoilt = np.where(train[:, None], noise.values, np.nan)
    expected = fit_weights(leaves, noise.values, faint, train, Task())
    assert fit_weights(other, spoilt, faint, train, Task()) == expected


def test_trials_can_be_cancelled(leaves, noise):
    task = Task()
    task.cancel()
    with pytest.raises(CancelledError):
        run_trials(leaves, noise, FOURIER, TRAINS, task)


def test_the_map_is_a_pca_that_ignores_pose():
    kinds = ["Salix fragilis"] * 4 + ["Quercus robur"] * 4
    outlines = [blade_outline(kind, seed) for seed, kind in enumerate(kinds)]
    outlines.append(2 * mirror(outlines[0]) @ [[0.6, 0.8], [-0.8, 0.6]])
    values = np.array([UPRIGHT_OUTLINE.describe(Cutout.from_outline(o)) for o in outlines])
    shapes = ShapeMap.of([*kinds, kinds[0]], values)
    assert shapes.places[-1] == pytest.approx(shapes.places[0], abs=0.01)
    assert shapes.places[:4, 0].max() < shapes.places[4:8, 0].min()
    assert abs(PCA(2).fit_transform(shapes.places)) == pytest.approx(abs(shapes.places), abs=1e-6)
    narrow, broad = (np.ptp(shapes.outline_at(shapes.places[row])[:, 0]) for row in (0, 4))
    assert narrow < broad


def test_the_map_stands_a_leaf_on_its_stalk_even_if_that_end_is_the_sharper():
    birch = Cutout.from_outline(blade_outline("Betula pendula"))
    for stalk_at, side in (birch.axis.base, 1), (birch.axis.tip, -1):
        x, y = UPRIGHT_OUTLINE.describe(replace(birch, joint=stalk_at)).reshape(-1, 2).T
        assert np.sign(y[np.abs(x).argmax()]) == side
