import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import pytest
from leafgui.core.appearance.layers import Linear, attention, gelu
from safetensors.numpy import load_file
from scipy import special

from leafgui.core.appearance.network import Network
from leafgui.core.appearance.portrait import SIDE_PX, portrait
from leafgui.core.cutout import Cutout
from leafgui.storage.images.loader import decode, encode_jpeg
from tests.models import tiny_weights, veined_leaf

# Every 32nd number of the class token joined to the mean patch token, for `veined_leaf()`, from
# Dinov2Model in transformers 5.27.1 on torch 2.13.0.
REFERENCE = """
 -2.9028   2.3600  -1.1753  -3.7940  -2.0692  -1.6808   1.9235   2.6796
  3.4051  -1.5811  -1.0035   1.0094  -3.0784   1.6765  -0.2123   0.1493
  0.2926   0.7787  -0.0180   2.7717   2.6438  -1.3506   0.8460   0.2601
"""


@pytest.fixture(scope="module")
def network():
    if not os.environ.get("LEAFGUI_MODEL"):
        pytest.skip("needs facebook/dinov2-small: set LEAFGUI_MODEL to its folder")
    return Network(load_file(Path(os.environ["LEAFGUI_MODEL"]) / "model.safetensors"))


def cut_out(rgb):
    return Cutout.from_mask(rgb, rgb[..., 2] < 160)


def turned(rgb, degrees, zoom):
    side = round(300 * zoom)
    warp = cv2.getRotationMatrix2D((112, 112), degrees, zoom)
    warp[:, 2] += side / 2 - 112
    return cv2.warpAffine(rgb, warp, (side + 31, side), borderValue=(255, 255, 255))


def test_forward_pass_agrees_with_the_reference_implementation(network):
    tokens = network.tokens(veined_leaf())
    joined = np.concatenate([tokens[0], tokens[1:].mean(axis=0)])
    assert joined[::32] == pytest.approx(np.array(REFERENCE.split(), float), abs=2e-3)


def test_a_turned_leaf_is_nearer_than_one_of_another_colour(network):
    leaf = veined_leaf()
    first, same, red = (
        network.embed(cut_out(rgb)) for rgb in (leaf, turned(leaf, 180, 1), leaf[..., [1, 0, 2]])
    )
    assert first.shape == (768,)
    assert np.linalg.norm(first - same) < np.linalg.norm(first - red) / 4


def test_threads_share_a_network_and_get_single_precision():
    network = Network(tiny_weights())
    cutouts = [cut_out(turned(veined_leaf(), 40 * step, 1)) for step in range(8)]
    with ThreadPoolExecutor(4) as pool:
        together = np.array(list(pool.map(network.embed, cutouts)))
    assert together.dtype == np.float32
    assert together == pytest.approx(np.array([network.embed(c) for c in cutouts]), abs=1e-5)


def test_gelu_agrees_with_the_normal_distribution():
    values = np.linspace(-40, 40, 8001, dtype=np.float32)
    assert gelu(values) == pytest.approx(values * special.ndtr(values), abs=3e-5)


@pytest.mark.parametrize("spread", [1, 30])
def test_attention_agrees_with_its_definition(spread):
    queries, keys, values = np.random.default_rng(0).normal(size=(3, 9, 2, 64))
    shares = special.softmax(np.einsum("qhc,khc->hqk", spread * queries, keys) / 8, axis=-1)
    expected = np.einsum("hqk,khc->qhc", shares, values).reshape(9, -1)
    found = attention(*(part.reshape(9, -1) for part in (spread * queries, keys, values)))
    assert found == pytest.approx(expected)


def test_folding_gains_into_a_layer_changes_nothing():
    rng = np.random.default_rng(0)
    weight, tokens = rng.normal(size=(2, 5, 5))
    bias, gain, offset, scale = rng.normal(size=(4, 5))
    layer = Linear(weight, bias)
    folded = layer.after(gain, offset).times(scale)
    assert folded(tokens) == pytest.approx(layer(tokens * gain + offset) * scale)


@pytest.mark.parametrize(("degrees", "zoom"), [(90, 1), (200, 2), (-33, 7)])
def test_portrait_ignores_turn_and_size(degrees, zoom):
    upright = portrait(cut_out(veined_leaf()))
    other = portrait(cut_out(turned(veined_leaf(), degrees, zoom)))
    assert np.abs(upright.astype(int) - other).mean() < 2


def test_portrait_is_centred_on_white_whatever_lay_around():
    rgb = veined_leaf()
    mask = cut_out(rgb).mask
    rgb[~mask] = 0
    rows, columns = np.nonzero(portrait(Cutout.from_mask(rgb, mask))[..., 2] < 160)
    assert (rows.min(), rows.max()) == pytest.approx((6, SIDE_PX - 7), abs=1)
    assert columns.min() + columns.max() == pytest.approx(SIDE_PX - 1, abs=1)


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000)])
def test_a_speck_or_a_needle_has_an_embedding(shape):
    cutout = Cutout.from_mask(np.zeros((*shape, 3), np.uint8), np.ones(shape, bool))
    assert np.isfinite(Network(tiny_weights()).embed(cutout)).all()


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


def test_a_portrait_can_keep_the_way_an_object_lies():
    first, second = (
        portrait(cut_out(rgb), as_it_lies=True)
        for rgb in (veined_leaf(), np.rot90(veined_leaf()).copy())
    )
    assert np.abs(np.rot90(first).astype(int) - second).mean() < 2
