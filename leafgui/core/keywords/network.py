"""The multilayer perceptron of Oujoura, Minaoui and Fakir (2012), with ten hidden tanh units."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector

HIDDEN_UNITS = 10
EPOCHS = 80
_LEAST_SPREAD = 0.003
_MOST_DEVIATIONS = 5
# Few examples go in small batches, or there would be too few steps to learn many keywords.
_LARGEST_BATCH, _FEWEST_BATCHES = 128, 16
# With more inputs a network must step more gently, and is held back harder from learning by rote.
_STEP = 0.03
_DECAY_PER_INPUT = 1e-5
_BETA_1, _BETA_2, _EPSILON = 0.9, 0.999, 1e-8
_LEAST_PROBABILITY = 1e-12
_SEED = 0


@dataclass(frozen=True, eq=False)
class KeywordNetwork:
    centre: Vector
    spread: Vector
    hidden_weights: Matrix
    hidden_biases: Vector
    output_weights: Matrix
    output_biases: Vector

    def probabilities(self, rows: Matrix) -> Matrix:
        """The softmax probabilities (rows, classes) for raw inputs (rows, inputs)."""
        layers = self.hidden_weights, self.hidden_biases, self.output_weights, self.output_biases
        _, probabilities = _forward(layers, _standardised(rows, self.centre, self.spread))
        return probabilities


def train_network(
    rows: Matrix, classes: Array, class_count: int, on_epoch: Callable[[float], None]
) -> KeywordNetwork:
    """A network fitted to inputs (rows, inputs), whose `classes` (rows,) are numbered from 0.

    It minimises the cross-entropy, with weight decay, on standardised inputs and from a fixed
    seed. `on_epoch` is given the mean loss, and may raise to stop.
    """
    count, width = rows.shape
    centre, spread = rows.mean(axis=0), rows.std(axis=0) + _LEAST_SPREAD
    inputs = _standardised(rows, centre, spread)
    truths = np.eye(class_count, dtype=inputs.dtype)[classes]
    size = int(np.clip(count // _FEWEST_BATCHES, 1, _LARGEST_BATCH))
    decay = _DECAY_PER_INPUT * width * size

    rng = np.random.RandomState(_SEED)  # Its numbers are the same in every version of NumPy.
    hidden = _first_guess(width, HIDDEN_UNITS, rng)
    output = _first_guess(HIDDEN_UNITS, class_count, rng, idle=_idle_outputs(class_count))
    layers = [each.astype(inputs.dtype) for each in (*hidden, *output)]
    adam = _Adam(layers, _STEP / width**0.5)
    for _ in range(EPOCHS):
        total = 0.0
        for batch in np.split(rng.permutation(count), range(size, count, size)):
            loss, gradients = _summed_loss(layers, inputs[batch], truths[batch], decay)
            adam.descend([gradient / len(batch) for gradient in gradients])
            total += loss
        on_epoch(total / count)
    return KeywordNetwork(centre, spread, *layers)


def _standardised(rows: Matrix, centre: Vector, spread: Vector) -> Matrix:
    return np.asarray(np.clip((rows - centre) / spread, -_MOST_DEVIATIONS, _MOST_DEVIATIONS))


def _idle_outputs(class_count: int) -> int:
    """Of two classes, the first always scores 0. A second live output learns more by rote."""
    return 1 if class_count == 2 else 0


def _first_guess(
    inputs: int, units: int, rng: np.random.RandomState, idle: int = 0
) -> tuple[Matrix, Vector]:
    """Weights (inputs, units) and biases (units,), as Glorot and Bengio (2010) advise."""
    bound = np.sqrt(6 / (inputs + units - idle))
    guess = np.zeros((inputs + 1, units))
    guess[:, idle:] = rng.uniform(-bound, bound, (inputs + 1, units - idle))
    return guess[:-1], guess[-1]


def _forward(layers: Sequence[Array], inputs: Matrix) -> tuple[Matrix, Matrix]:
    """The hidden units' outputs (rows, units), and the probabilities (rows, classes)."""
    hidden_weights, hidden_biases, output_weights, output_biases = layers
    hidden = np.tanh(inputs @ hidden_weights + hidden_biases)
    scores = hidden @ output_weights + output_biases
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True)


def _summed_loss(
    layers: Sequence[Array], inputs: Matrix, truths: Matrix, decay: float
) -> tuple[float, list[Array]]:
    """A batch's loss, given one-hot `truths` (rows, classes), and its gradient for each array."""
    hidden_weights, _, output_weights, _ = layers
    hidden, probabilities = _forward(layers, inputs)
    surprise = -np.log(probabilities[truths > 0].clip(_LEAST_PROBABILITY)).sum()
    squares = np.vdot(hidden_weights, hidden_weights) + np.vdot(output_weights, output_weights)
    output_errors = probabilities - truths
    output_errors[:, : _idle_outputs(truths.shape[1])] = 0
    hidden_errors = output_errors @ output_weights.T * (1 - hidden**2)
    return float(surprise + decay * squares / 2), [
        inputs.T @ hidden_errors + decay * hidden_weights,
        hidden_errors.sum(axis=0),
        hidden.T @ output_errors + decay * output_weights,
        output_errors.sum(axis=0),
    ]


class _Adam:
    """The descent of Kingma and Ba (2015), with their constants. It changes `arrays` in place."""

    def __init__(self, arrays: Sequence[Array], step: float) -> None:
        self._states = [(each, np.zeros_like(each), np.zeros_like(each)) for each in arrays]
        self._step, self._taken = step, 0

    def descend(self, gradients: Sequence[Array]) -> None:
        self._taken += 1
        step = self._step * (1 - _BETA_2**self._taken) ** 0.5 / (1 - _BETA_1**self._taken)
        for (array, mean, square), gradient in zip(self._states, gradients, strict=True):
            mean += (1 - _BETA_1) * (gradient - mean)
            square += (1 - _BETA_2) * (gradient**2 - square)
            array -= step * mean / (np.sqrt(square) + _EPSILON)
