import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from leafgui.core.keywords.network import EPOCHS, HIDDEN_UNITS, train_network


def test_many_keywords_are_learned_from_a_few_examples_each():
    rng = np.random.default_rng(0)
    classes = np.repeat(np.arange(40), 6)
    traits, mixing = rng.normal(size=(40, 12)), rng.normal(size=(12, 600))
    taught, unseen = ((traits[classes] + rng.normal(0, 0.2, (240, 12))) @ mixing for _ in range(2))
    network = train_network(taught, classes, 40, lambda _: None)
    assert np.mean(network.probabilities(unseen).argmax(axis=1) == classes) > 0.95


@pytest.mark.parametrize("count", [2, 4])
def test_training_agrees_with_scikit_learn(count):
    rng = np.random.default_rng(0)
    classes = np.arange(50) % count  # Fifty rows go in batches of three, and leave a short one.
    rows = rng.normal(size=(count, 9))[classes] + rng.normal(size=(50, 9))
    losses = []
    network = train_network(rows, classes, count, losses.append)

    inputs = (rows - network.centre) / network.spread
    peer = MLPClassifier(
        (HIDDEN_UNITS,),
        activation="tanh",
        alpha=1e-5 * 9 * 3,
        batch_size=3,
        learning_rate_init=0.01,
        random_state=np.random.RandomState(0),
    )
    for _ in range(EPOCHS):
        peer.partial_fit(inputs, classes, classes=range(count))
    assert losses == pytest.approx(peer.loss_curve_)
    assert network.hidden_weights == pytest.approx(peer.coefs_[0])
    assert network.probabilities(rows) == pytest.approx(peer.predict_proba(inputs))


def test_two_keywords_are_told_apart_and_an_untaught_one_is_never_given():
    rows, classes = np.array([[0, 1], [0.1, 0.9], [1, 0], [0.9, 0.1]], np.float32), [0, 0, 1, 1]
    for count in (2, 3):
        network = train_network(rows, np.array(classes), count, lambda _: None)
        assert network.probabilities(rows)[range(4), classes].min() > 0.95
        assert network.hidden_weights.dtype == np.float32
