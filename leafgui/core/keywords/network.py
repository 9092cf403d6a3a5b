"""The multilayer perceptron of Oujoura, Minaoui and Fakir (2012), with ten hidden tanh units."""

from collections.abc import Callable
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
        inputs = _standardised(rows, self.centre, self.spread)
        hidden = np.tanh(inputs @ self.hidden_weights + self.hidden_biases)
        scores = hidden @ self.output_weights + self.output_biases
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def train_network(
    rows: Matrix, classes: Array, class_count: int, on_epoch: Callable[[float], None]
) -> KeywordNetwork:
    """A network fitted to inputs (rows, inputs), whose `classes` (rows,) are numbered from 0.

    scikit-learn minimises the cross-entropy by Adam (Kingma and Ba 2015), on standardised inputs
    and from a fixed seed. `on_epoch` is given the loss, and may raise to stop.
    """
    from sklearn.neural_network import MLPClassifier

    centre, spread = rows.mean(axis=0), rows.std(axis=0) + _LEAST_SPREAD
    inputs = _standardised(rows, centre, spread)
    batch = int(np.clip(len(rows) // _FEWEST_BATCHES, 1, _LARGEST_BATCH))
    model = MLPClassifier(
        (HIDDEN_UNITS,),
        activation="tanh",
        alpha=_DECAY_PER_INPUT * rows.shape[1] * batch,
        batch_size=batch,
        learning_rate_init=_STEP / np.sqrt(rows.shape[1]),
        random_state=np.random.RandomState(0),  # A bare seed would repeat one shuffle each epoch.
    )
    for _ in range(EPOCHS):
        model.partial_fit(inputs, classes, classes=np.arange(class_count))
        on_epoch(float(model.loss_))
    (hidden_weights, weights), (hidden_biases, biases) = model.coefs_, model.intercepts_
    if class_count == 2:  # scikit-learn keeps only the second class's odds against the first.
        weights, biases = np.pad(weights, ((0, 0), (1, 0))), np.pad(biases, (1, 0))
    return KeywordNetwork(centre, spread, hidden_weights, hidden_biases, weights, biases)


def _standardised(rows: Matrix, centre: Vector, spread: Vector) -> Matrix:
    return np.asarray(np.clip((rows - centre) / spread, -_MOST_DEVIATIONS, _MOST_DEVIATIONS))
