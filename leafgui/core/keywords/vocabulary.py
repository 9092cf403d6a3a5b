"""Keywords, and the trained networks that give them to regions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from leafgui.core.arrays import Vector
from leafgui.core.descriptors.descriptor import Descriptor
from leafgui.core.keywords.familiarity import Familiarity
from leafgui.core.keywords.network import KeywordNetwork
from leafgui.core.keywords.resemblance import Resemblance
from leafgui.core.shape.terms import Keyword

# The words that one region was given. Each distinct set is one class to a network.
Words: TypeAlias = tuple[str, ...]

WITH_APPEARANCE = "combined+appearance"
# The inputs that tell a strange region: `combined` on its very outline, teeth and all.
UNSMOOTHED = "unsmoothed"
# Those that do so too, for the network `WITH_APPEARANCE`: the appearance model's alone.
EMBEDDING = "embedding"
MOST_GUESSES = 3


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """`networks` has one under each descriptor's key, and perhaps one `WITH_APPEARANCE`.

    The first of `descriptors` is the default. `method` found the regions that it learned from,
    and it `ignores_fringes` if their rims were repainted, as those of the first files were not.
    Nor have those files a `resemblance`, which goes with the network `WITH_APPEARANCE`.
    """

    title: str
    method: str
    classes: tuple[Words, ...]
    descriptors: tuple[Descriptor, ...]
    networks: Mapping[str, KeywordNetwork]
    familiarity: Familiarity
    resemblance: Resemblance | None = None
    credit: str = ""
    ignores_fringes: bool = True


@dataclass(frozen=True)
class KeywordGuess:
    """One of a network's classes, offered for a region that was given no keyword."""

    words: Words
    probability: float


def is_familiar(
    inputs: Mapping[str, Vector], familiarity: Familiarity, resemblance: Resemblance | None
) -> bool:
    """Whether a region, given by its `inputs`, passes each test that there is."""
    if resemblance and not resemblance.knows(inputs[EMBEDDING][None])[0]:
        return False
    return bool(familiarity.knows(inputs[UNSMOOTHED][None])[0])


def guesses_from(classes: Sequence[Words], probabilities: Vector) -> tuple[KeywordGuess, ...]:
    """The likeliest few classes, best first, by their `probabilities` (classes,)."""
    best = (-probabilities).argsort()[:MOST_GUESSES]
    return tuple(KeywordGuess(classes[each], float(probabilities[each])) for each in best)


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
