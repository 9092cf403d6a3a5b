"""Training, saving and using vocabularies."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from leafgui import LeafguiError
from leafgui.core.cutout import Cutout
from leafgui.core.keywords.features import LONGEST_PX, REGION_COMBINED
from leafgui.core.keywords.regions import analyse_objects
from leafgui.core.keywords.training import TrainingRegion, TrainingSet, WordScore, word_scores
from leafgui.core.keywords.vocabulary import WITH_APPEARANCE
from leafgui.core.task import CancelledError, Task
from leafgui.core.work.recipe import Recipe
from leafgui.storage.archive import ArchiveFormat
from leafgui.storage.images.loader import load_picture
from leafgui.storage.images.sources import PictureFile
from leafgui.storage.vocabulary import read_vocabulary, write_vocabulary
from leafgui.workflows.annotate import vocabulary as workflow
from leafgui.workflows.annotate.vocabulary import Example, Labeller, examples_in, train_vocabulary
from leafgui.workflows.identify import describer


def blob(lobes, colour, seed):
    rng = np.random.default_rng(seed)
    angles = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    radii = rng.uniform(40, 50) * (1 + rng.uniform(0.2, 0.3) * np.cos(lobes * angles + seed))
    points = 70 + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    mask = cv2.fillPoly(np.zeros((140, 140), np.uint8), [points.astype(np.int32)], 1) > 0
    rgb = rng.normal(np.add(colour, rng.normal(0, 5, 3)), 6, (140, 140, 3))
    return Cutout.from_mask(rgb.clip(0, 255).astype(np.uint8), mask)


RED, GREEN = (190, 50, 50), (60, 150, 60)
KINDS = {("bean",): (2, GREEN), ("red", "star"): (5, RED), ("star",): (5, GREEN)}
EXAMPLES = [
    Example(blob(*kind, seed), words, f"picture {seed}")
    for words, kind in KINDS.items()
    for seed in range(6)
]


def saved(training, folder):
    write_vocabulary(folder / "shapes.leafvocab", training.vocabulary)
    return str(folder / "shapes.leafvocab")


def words(labeller, cutout):
    return tuple(sorted(keyword.word for keyword in labeller.judge(cutout)[0]))


@pytest.fixture(scope="module")
def shapes(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEAFGUI_HOME", str(tmp_path_factory.mktemp("home")))
        training = train_vocabulary(EXAMPLES, "Shapes", Task())
    return training, saved(training, tmp_path_factory.mktemp("vocabulary"))


def test_a_saved_vocabulary_gives_new_regions_all_their_words(shapes):
    training, path = shapes
    assert training.losses[-1] < training.losses[0] / 3
    assert min(score.f1 for score in training.scores.values()) > 0.8
    labeller = Labeller(path)
    assert (labeller.title, labeller.method) == ("Shapes", "objects")
    assert [words(labeller, blob(*kind, 20)) for kind in KINDS.values()] == list(KINDS)


def test_a_region_unlike_all_gets_only_guesses(shapes):
    keywords, guesses = Labeller(shapes[1]).judge(blob(11, (40, 40, 220), 0))
    chances = [guess.probability for guess in guesses]
    assert (keywords, {guess.words for guess in guesses}) == ((), set(KINDS))
    assert chances == sorted(chances, reverse=True)


def test_neither_the_ground_nor_its_fringe_reaches_a_network():
    cutout, reader = blob(5, RED, 0), workflow.InputReader.of([REGION_COMBINED], appearance=False)
    inner = cv2.erode(cutout.mask.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)
    on_blue = replace(cutout, rgb=np.where(inner[..., None], cutout.rgb, np.uint8([0, 0, 255])))
    assert np.array_equal(reader.inputs(on_blue)["combined"], reader.inputs(cutout)["combined"])


def test_the_score_counts_a_refusal_as_missed():
    odd = Example(blob(2, (40, 40, 220), 0), ("bean",), "odd")
    training = train_vocabulary([*EXAMPLES[:6], *EXAMPLES[12:], odd], "Odd", Task(), "hu")
    assert training.scores["bean"].recall == pytest.approx(6 / 7)


def test_a_rare_keyword_is_set_aside_and_four_examples_teach_the_others(tmp_path):
    training = train_vocabulary([*EXAMPLES[:4], EXAMPLES[6], *EXAMPLES[12:15]], "Few", Task())
    assert training.aside == {"red": "“red” has 1 and needs 2 more."}
    assert training.vocabulary.classes == (("bean",), ("star",))
    labeller = Labeller(saved(training, tmp_path))
    assert {words(labeller, blob(2, GREEN, seed)) for seed in range(20, 26)} == {("bean",)}


def test_a_file_of_the_first_version_keeps_its_fringes(shapes, tmp_path):
    header, arrays = ArchiveFormat("vocabulary", 3).read(Path(shapes[1]))
    assert header.pop("ignores_fringes")
    ArchiveFormat("vocabulary", 1).write(tmp_path / "old", header | {"version": 1}, arrays)
    assert not read_vocabulary(tmp_path / "old").ignores_fringes


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 2)])
def test_slivers_get_no_word(shape):
    sliver = Cutout.from_mask(np.zeros((*shape, 3), np.uint8), np.ones(shape, bool))
    assert words(Labeller("ETH-80"), sliver) == ()


def test_two_keywords_and_the_papers_moments_are_enough(tmp_path):
    losses = []
    training = train_vocabulary(EXAMPLES[:12], "Two", Task(), "hu", on_loss=losses.append)
    assert tuple(losses) == training.losses
    assert words(Labeller(saved(training, tmp_path)), blob(2, GREEN, 20)) == ("bean",)


def test_one_trained_with_appearance_works_without_the_model(tmp_path, monkeypatch):
    class MeanColour:
        def embed_object(self, cutout):
            return cutout.rgb.mean(axis=(0, 1))

    with monkeypatch.context() as patch:
        patch.setattr(describer, "installed_network", lambda _: MeanColour())
        training = train_vocabulary(EXAMPLES, "Shapes", Task())
        assert WITH_APPEARANCE in training.vocabulary.networks
        path = saved(training, tmp_path)
        assert words(Labeller(path), blob(2, GREEN, 20)) == ("bean",)
    assert words(Labeller(path), blob(2, GREEN, 20)) == ("bean",)


def test_appearance_refuses_what_shape_and_colour_let_pass(tmp_path, monkeypatch):
    class Looks:
        """To it all things are alike, but for those with a black spot."""

        def embed_object(self, cutout):
            return np.eye(2, dtype=np.float32)[int(not cutout.rgb[cutout.mask].any(axis=1).all())]

    def spotted(cutout):
        rgb = cutout.rgb.copy()
        rgb[len(rgb) // 2, rgb.shape[1] // 2] = 0
        return replace(cutout, rgb=rgb)

    bean = blob(2, GREEN, 20)
    monkeypatch.setattr(describer, "installed_network", lambda _: Looks())
    training = train_vocabulary(EXAMPLES, "Shapes", Task())
    labeller = Labeller(saved(training, tmp_path))
    assert (words(labeller, bean), words(labeller, spotted(bean))) == (("bean",), ())

    earlier = replace(training, vocabulary=replace(training.vocabulary, resemblance=None))
    assert words(Labeller(saved(earlier, tmp_path)), spotted(bean)) == ("bean",)

    odd = Example(spotted(bean), ("bean",), "odd")
    scores = train_vocabulary([*EXAMPLES, odd], "Odd", Task()).scores
    assert scores["bean"].recall == pytest.approx(6 / 7)


def test_too_few_examples_says_how_many_more():
    with pytest.raises(LeafguiError, match="“red” has 1 and needs 2 more"):
        train_vocabulary(EXAMPLES[:7], "Few", Task())
    with pytest.raises(LeafguiError, match="at least 2 keywords"):
        train_vocabulary(EXAMPLES[:6], "Few", Task())
    with pytest.raises(LeafguiError, match="“bean” needs 1 more, from another picture"):
        train_vocabulary([Example(e.cutout, e.words, "one") for e in EXAMPLES], "Few", Task())


def test_training_can_be_cancelled():
    task = Task()
    with pytest.raises(CancelledError):
        train_vocabulary(EXAMPLES, "Shapes", task, on_loss=lambda _: task.cancel())


def test_folds_hold_out_each_group_whole_and_once():
    training_set = TrainingSet([TrainingRegion(each.words, each.group, {}) for each in EXAMPLES])
    groups = np.array([each.group for each in EXAMPLES])
    assert (np.sum(training_set.folds, axis=0) == 1).all()
    assert not any(set(groups[held]) & set(groups[~held]) for held in training_set.folds)


def test_scores_count_wrong_and_missing_words():
    scores = word_scores([("a",), ("a",), ("b",), ("b",)], [("a",), (), ("a",), ("a",)])
    assert scores == {"a": WordScore(1 / 3, 1 / 2, 2 / 5), "b": WordScore(0, 0, 0)}


def test_bad_names_and_files_are_explained(shapes, tmp_path):
    with pytest.raises(LeafguiError, match="neither a built-in vocabulary"):
        Labeller("eth-81")
    with pytest.raises(LeafguiError, match="not trained with hu"):
        Labeller(shapes[1], "hu")
    container = ArchiveFormat("vocabulary", 3)
    header, arrays = container.read(tmp_path / shapes[1])
    for change, message in [({"classes": []}, "damaged"), ({"versions": {"hu": 0}}, "again")]:
        container.write(tmp_path / "bad", header | change, arrays)
        with pytest.raises(LeafguiError, match=message):
            Labeller(str(tmp_path / "bad"))


def test_a_folder_gives_small_examples(species):
    examples = examples_in(species, Task())
    assert (len(examples), len({each.words for each in examples})) == (12, 3)
    assert max(max(each.cutout.mask.shape) for each in examples) <= LONGEST_PX


def test_the_commands_train_and_evaluate(leafgui, species, tmp_path):
    out, tuned = (
        tmp_path / "trees.leafvocab",
        ["--descriptor", "region-zernike", "--tune", "order=8"],
    )
    (trained,) = leafgui("vocabulary", "train", species, "--out", out, *tuned, "--json").records
    assert leafgui("vocabulary", "evaluate", species, *tuned, "--json").records == [trained]
    assert trained["f1"] > 0.8
    labeller, examples = Labeller(str(out)), examples_in(species, Task())
    assert [words(labeller, each.cutout) for each in examples] == [e.words for e in examples]


@pytest.mark.parametrize("descriptor", workflow.KEYWORD_DESCRIPTORS)
def test_the_shipped_networks_fit_todays_descriptors(data, descriptor):
    labeller = Labeller("eth-80", descriptor)
    paths = sorted(data.glob("eth80/*/*1-090-090.jpg"))
    cutouts = [
        analyse_objects(load_picture(PictureFile(p)), Recipe()).leaves[0].cutout for p in paths
    ]
    right = [words(labeller, c) == (p.parent.name,) for c, p in zip(cutouts, paths, strict=True)]
    assert sum(right) >= (7 if descriptor == "combined" else 4)
