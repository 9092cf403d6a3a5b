"""Keywords, and the trained networks that give them to regions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from leafgui.core.arrays import Vector
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.keywords.familiarity import Familiarity
from leafgui.core.keywords.network import KeywordNetwork
from leafgui.core.shape.terms import Keyword

# The words that one region was given. Each distinct set is one class to a network.
Words: TypeAlias = tuple[str, ...]

WITH_APPEARANCE = "combined+appearance"


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """`networks` has one under each descriptor's key, and perhaps one `WITH_APPEARANCE`.

    The first of `descriptors` is the default. `method` found the regions that it learned from.
    """

    title: str
    method: str
    classes: tuple[Words, ...]
    descriptors: tuple[Descriptor, ...]
    networks: Mapping[str, KeywordNetwork]
    familiarity: Familiarity
    credit: str = ""


def keywords_from(classes: Sequence[Words], probabilities: Vector) -> tuple[Keyword, ...]:
    """The words of the likeliest class and any other that is likelier than not, best first.

    A word's probability is the sum of the `probabilities` (classes,) of the classes that hold it.
    """
    chances: dict[str, float] = defaultdict(float)
    for words, probability in zip(classes, probabilities.tolist(), strict=True):
        for word in words:
            chances[word] += probability
    likeliest = classes[int(probabilities.argmax())]
    given = [word for word, chance in chances.items() if word in likeliest or chance > 0.5]
    return tuple(Keyword(w, min(chances[w], 1)) for w in sorted(given, key=lambda w: -chances[w]))
