"""The graphs against `transformers` 5.27.1 on PyTorch 2.13.0, which gave these numbers."""

import numpy as np
import pytest
from safetensors.numpy import load_file

from leafgui.core.picture import Picture
from leafgui.core.tracer.decoder import Role, decoder_graph
from leafgui.core.tracer.encoder import encoder_graph
from leafgui.core.tracer.network import Tracer
from leafgui.storage.runtime import start
from tests.scenes import tracer_folder

CELLS = [135, 135, 20], [100, 190, 20]
CLICKED = [[11.675, 8.781, -12.970], [2.081, -2.837, -10.161], [8.641, 6.488, -15.179]]
CLICKED_SCORES = [0.9873, 0.3909, 0.9908]
AMENDED = [[4.931, 3.178, -8.557], [3.121, -0.513, -11.0], [5.746, -0.571, -10.771]]
AMENDED_SCORES = [0.7256, 0.7371, 0.9348]


def oval_on_squares():
    y, x = np.indices((1024, 1024))
    rgb = np.dstack([x // 8 + 60, y // 8 + 40, (x // 64 + y // 64) % 2 * 60 + 40]).astype(np.uint8)
    rgb[((x - 480) / 300) ** 2 + ((y - 540) / 170) ** 2 < 1] = 50, 140, 40
    return Picture(rgb)


def test_the_graphs_give_the_reference_logits_and_a_picture_is_encoded_once():
    weights = load_file(tracer_folder() / "model.safetensors")
    encode, runs = start(encoder_graph(weights, eight_bit=False), all_cores=True), []
    tracer = Tracer(lambda given: runs.append(1) or encode(given), start(decoder_graph(weights)))
    picture, click = oval_on_squares(), ((400, 500), Role.ON)
    clicked = tracer.guesses(picture, [click])[1:]
    earlier = np.where(clicked[2].logits > 0, 10, -10)
    amended = tracer.guesses(picture, [click, ((700, 540), Role.OFF)], earlier)[1:]

    guesses = clicked + amended
    np.testing.assert_allclose([g.logits[*CELLS] for g in guesses], CLICKED + AMENDED, atol=0.01)
    assert [g.score for g in guesses] == pytest.approx(CLICKED_SCORES + AMENDED_SCORES, abs=0.001)
    assert len(runs) == 1
