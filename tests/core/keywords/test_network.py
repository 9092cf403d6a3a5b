import numpy as np

from leafgui.core.keywords.network import train_network


def test_many_keywords_are_learned_from_a_few_examples_each():
    rng = np.random.default_rng(0)
    classes = np.repeat(np.arange(40), 6)
    traits, mixing = rng.normal(size=(40, 12)), rng.normal(size=(12, 600))
    taught, unseen = ((traits[classes] + rng.normal(0, 0.2, (240, 12))) @ mixing for _ in range(2))
    network = train_network(taught, classes, 40, lambda _: None)
    assert np.mean(network.probabilities(unseen).argmax(axis=1) == classes) > 0.95
