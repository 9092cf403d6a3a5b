import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from safetensors.numpy import load_file

from leafgui.core.analysis import analyse
from leafgui.core.appearance.dinov2 import dinov2_graph
from leafgui.core.appearance.network import Network
from leafgui.core.appearance.portrait import LEAF_PX, OBJECT_PX, LeafPortrait, object_portrait
from leafgui.core.cutout import Cutout
from leafgui.core.drawn.pictures import leaf_picture
from leafgui.core.graph import Graph
from leafgui.core.picture import Picture
from leafgui.core.work.recipe import Recipe
from leafgui.storage.images.loader import decode, encode_jpeg
from leafgui.storage.runtime import start
from tests.models import tiny_weights, veined_leaf

# Every 32nd number of the class token joined to the mean patch token, for `veined_leaf()`, from
# Dinov2Model in transformers 5.27.1 on torch 2.13.0.
REFERENCE = """
 -2.9028   2.3600  -1.1753  -3.7940  -2.0692  -1.6808   1.9235   2.6796
  3.4051  -1.5811  -1.0035   1.0094  -3.0784   1.6765  -0.2123   0.1493
  0.2926   0.7787  -0.0180   2.7717   2.6438  -1.3506   0.8460   0.2601
"""


@pytest.fixture(scope="module")
def weights():
    if not os.environ.get("LEAFGUI_MODEL"):
        pytest.skip("needs facebook/dinov2-small: set LEAFGUI_MODEL to its folder")
    return load_file(Path(os.environ["LEAFGUI_MODEL"]) / "model.safetensors")


def network_of(weights, **options):
    return Network(start(dinov2_graph(weights, **options)))


def portrait(rgb):
    return LeafPortrait.of(cut_out(rgb))


def cut_out(rgb):
    return Cutout.from_mask(rgb, rgb[..., 2] < 160)


def turned(rgb, degrees, zoom):
    side = round(300 * zoom)
    warp = cv2.getRotationMatrix2D((112, 112), degrees, zoom)
    warp[:, 2] += side / 2 - 112
    return cv2.warpAffine(rgb, warp, (side + 31, side), borderValue=(255, 255, 255))


def test_the_graph_agrees_with_the_reference_implementation(weights):
    exact, quick = (
        network_of(weights, eight_bit=eight_bit).tokens(veined_leaf())
        for eight_bit in (False, True)
    )
    joined = np.concatenate([exact[0], exact[1:].mean(axis=0)])
    assert joined[::32] == pytest.approx(np.array(REFERENCE.split(), float), abs=2e-3)
    assert np.corrcoef(exact[0], quick[0])[0, 1] > 0.97


def test_a_leaf_looks_like_itself_turned_or_in_autumn_and_unlike_one_with_no_veins(weights):
    leaf, network = veined_leaf(), network_of(weights)
    plain = np.where(cut_out(leaf).mask[..., None], np.uint8([60, 120, 50]), leaf)
    first, *same, other = (
        network.embed_leaf(portrait(rgb))[:-3]
        for rgb in (leaf, np.rot90(leaf).copy(), leaf[..., [1, 0, 2]], plain)
    )
    assert first.shape == (768,)
    assert np.linalg.norm(same - first, axis=1).max() < np.linalg.norm(other - first) / 2


def test_threads_share_a_network_and_get_single_precision():
    network = network_of(tiny_weights())
    leaves = [portrait(turned(veined_leaf(), 40 * step, 1)) for step in range(8)]
    with ThreadPoolExecutor(4) as pool:
        together = np.array(list(pool.map(network.embed_leaf, leaves)))
    assert together.dtype == np.float32
    assert np.array_equal(together, [network.embed_leaf(each) for each in leaves])


@pytest.mark.parametrize(("eight_bit", "error"), [(False, 1e-4), (True, 0.3)])
def test_a_linear_layer_agrees_with_its_definition(eight_bit, error):
    rng = np.random.default_rng(0)
    tokens, weight = rng.standard_normal((2, 32, 32), np.float32)
    graph = Graph({"tokens": np.float32}, eight_bit=eight_bit)
    (found,) = start(graph.finished(graph.linear("tokens", weight, weight[0])))({"tokens": tokens})
    assert found == pytest.approx(tokens @ weight.T + weight[0], abs=error)


def test_eight_bit_sums_do_not_overflow_when_every_term_is_as_large_as_can_be():
    tokens = np.ones((8, 64), np.float32)
    weight = np.random.default_rng(0).choice(np.float32([-1, 0, 1]), (32, 64))
    graph = Graph({"tokens": np.float32}, eight_bit=True)
    (found,) = start(graph.finished(graph.linear("tokens", weight, np.zeros(32, np.float32))))(
        {"tokens": tokens}
    )
    assert found == pytest.approx(tokens @ weight.T, rel=0.01, abs=1e-3)


def test_the_runtime_is_told_to_report_nothing_before_it_loads():
    script = (
        "import os, sys\n"
        "sys.addaudithook(lambda event, about: event == 'import' and about[0] == 'onnxruntime'"
        " and print(os.environ.get('ORT_DISABLE_TELEMETRY')) or None)\n"
        "os.environ.pop('ORT_DISABLE_TELEMETRY', None)\n"
        "from leafgui.storage.runtime import start\n"
        "start(sys.stdin.buffer.read())"
    )
    graph = dinov2_graph(tiny_weights())
    ran = subprocess.run([sys.executable, "-c", script], input=graph, capture_output=True)
    assert (ran.returncode, ran.stdout.split()) == (0, [b"1"])


@pytest.mark.parametrize(("degrees", "zoom"), [(90, 1), (200, 2), (-33, 7)])
def test_a_leaf_s_portrait_ignores_turn_and_size(degrees, zoom):
    upright, other = portrait(veined_leaf()), portrait(turned(veined_leaf(), degrees, zoom))
    assert np.abs(upright.rgb().astype(int) - other.rgb()).mean() < 3


def test_a_leaf_s_portrait_ignores_its_light_and_its_paper():
    leaf = cut_out(veined_leaf())
    dim = replace(leaf, rgb=np.where(leaf.mask[..., None], leaf.rgb // 2, np.uint8(0)))
    bright, dark = (LeafPortrait.of(each).rgb().astype(int) for each in (leaf, dim))
    assert np.abs(bright - dark).mean() < 1  # The pictures themselves differ by over 100.


def test_a_leaf_stands_on_its_stalk():
    rgb = np.rot90(leaf_picture("Quercus robur", 0, 300)).copy()
    (leaf,) = analyse(Picture(rgb), Recipe()).leaves
    widths = LeafPortrait.of(leaf.cutout).cover.sum(axis=1)
    assert widths[: LEAF_PX // 2].sum() > widths[LEAF_PX // 2 :].sum()  # An oak is obovate.
    assert leaf.cutout.standing_outline()[:, 1].mean() < -100


def test_an_object_s_portrait_is_centred_on_white_and_lies_as_it_did():
    rgb = veined_leaf()
    mask = cut_out(rgb).mask
    rgb[~mask] = 0
    first = object_portrait(Cutout.from_mask(rgb, mask))
    rows, columns = np.nonzero(first[..., 2] < 160)
    assert (rows.min(), rows.max()) == pytest.approx((6, OBJECT_PX - 7), abs=1)
    assert columns.min() + columns.max() == pytest.approx(OBJECT_PX - 1, abs=1)
    second = object_portrait(cut_out(np.rot90(veined_leaf()).copy()))
    assert np.abs(np.rot90(first).astype(int) - second).mean() < 2


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000)])
def test_a_speck_or_a_needle_has_an_embedding(shape):
    cutout = Cutout.from_mask(np.zeros((*shape, 3), np.uint8), np.ones(shape, bool))
    network = network_of(tiny_weights())
    assert np.isfinite(network.embed_object(cutout)).all()
    assert np.isfinite(network.embed_leaf(LeafPortrait.of(cutout))).all()


def test_only_colour_pictures_are_in_colour():
    leaf = cut_out(veined_leaf())
    grey = np.dstack([leaf.rgb[..., 1]] * 3)
    noise = np.random.default_rng(0).integers(-3, 4, grey.shape)
    inside = leaf.mask[..., None]
    assert leaf.in_colour
    assert Cutout(leaf.rgb // 4, leaf.mask, leaf.outline).in_colour
    assert not Cutout.from_outline(leaf.outline).in_colour
    for rgb in (
        grey,
        decode(encode_jpeg((grey + noise).clip(0, 255).astype(np.uint8))),
        np.where(inside, grey, np.uint8([250, 90, 200])),
        np.where(inside, np.uint8([0, 140, 0]), np.uint8(255)),
    ):
        assert not Cutout(rgb, leaf.mask, leaf.outline).in_colour
