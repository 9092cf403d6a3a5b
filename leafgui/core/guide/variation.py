"""Learning how leaves vary, for a guide."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Points
from leafgui.core.descriptors.multiscale import multiscale
from leafgui.core.guide.redrawing import photographed, regrown
from leafgui.core.recognition.patterns import COMPONENTS, principal_components
from leafgui.core.recognition.space import Space, scatter_within, thinned, whitening_for

# The weight of the changes that redrawing makes, against the variation that was seen.
_REDRAWN_WEIGHT = 1.5
_SHRINKAGE = 0.15
_MOST_LEAVES_FOR_COMPONENTS = 400


@dataclass(frozen=True, eq=False)
class Variation:
    """`whitening` is for all leaves; `components` (forms, COMPONENTS, n) is for each form."""

    whitening: Matrix
    components: Array


def with_redrawings(outline: Points) -> Matrix:
    """The multi-scale values of a leaf, then of its redrawings, which are the same every time."""
    rng = np.random.default_rng(np.frombuffer(outline.astype(np.float32).tobytes(), np.uint32))
    grown = [regrown(outline, rng) for _ in range(4)]
    drawings = [outline, photographed(outline, rng), photographed(grown[0], rng), *grown[1:]]
    return np.array([multiscale(drawing) for drawing in drawings], np.float32)


def learn_variation(forms: Sequence[Array]) -> tuple[Matrix, Variation]:
    """Each form's mean, and the variation, from its leaves' values `with_redrawings`."""
    size = forms[0].shape[-1]
    seen, _ = scatter_within([form[:, 0] for form in forms])
    changes = np.concatenate([form[:, 1:] - form[:, :1] for form in forms]).reshape(-1, size)
    means = np.array([(form[:, 0].mean(axis=0) + form.mean(axis=(0, 1))) / 2 for form in forms])
    within = seen + _REDRAWN_WEIGHT * changes.T @ changes / len(changes)
    whitening = whitening_for(within, means, _SHRINKAGE)
    transform = Space.spanning(means, whitening).transform
    components = np.empty((len(forms), COMPONENTS, size), np.float32)
    for row, form in enumerate(forms):
        deviations = thinned(form.reshape(-1, size), _MOST_LEAVES_FOR_COMPONENTS) - means[row]
        components[row] = principal_components(deviations, deviations @ transform)
    return means, Variation(whitening, components)
