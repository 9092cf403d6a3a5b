"""The layers of a vision transformer (Dosovitskiy and others 2021), on float32 (tokens, width)."""

from dataclasses import dataclass

import numpy as np

from leafgui.core.arrays import Array, Matrix, Vector

HEAD_WIDTH = 64
_EPSILON = 1e-6
# The normal distribution function is (1 + tanh(p(x))) / 2 for this odd quintic p, closely
# enough to give GELU within 3e-5. numpy has no erf.
_QUINTIC = (0.79750788, 0.03700565, -0.00035152)
_SATURATED_SQUARE = 49.0
# Lower scores count for nothing, and would become subnormal numbers, which are very slow.
_LEAST_SCORE = -50.0


@dataclass(frozen=True, eq=False)
class Linear:
    """An affine layer, from (tokens, inputs) to (tokens, outputs)."""

    weight: Matrix  # (outputs, inputs)
    bias: Vector

    def __call__(self, tokens: Matrix) -> Matrix:
        result: Matrix = tokens @ self.weight.T
        result += self.bias
        return result

    def after(self, gain: Vector, offset: Vector) -> "Linear":
        """One layer that does the same as this one does to `tokens * gain + offset`."""
        return Linear(self.weight * gain, self.weight @ offset + self.bias)

    def times(self, gain: Vector) -> "Linear":
        """One layer whose outputs are this one's, multiplied by `gain` (outputs,)."""
        return Linear(self.weight * gain[:, None], self.bias * gain)


@dataclass(frozen=True, eq=False)
class Block:
    """Attention, then a perceptron. Every gain and offset is folded into the linear layers."""

    query: Linear
    key: Linear
    value: Linear
    merge: Linear
    widen: Linear
    narrow: Linear

    def __call__(self, tokens: Matrix) -> Matrix:
        seen = normalised(tokens)
        tokens = tokens + self.merge(attention(self.query(seen), self.key(seen), self.value(seen)))
        return np.asarray(tokens + self.narrow(gelu(self.widen(normalised(tokens)))))


def normalised(tokens: Matrix) -> Matrix:
    """Layer normalisation (Ba, Kiros and Hinton 2016), without its gain and offset.

    Each row of (tokens, width) gets mean 0 and variance 1.
    """
    centred: Matrix = tokens - tokens.mean(axis=1, keepdims=True)
    centred /= np.sqrt(np.vecdot(centred, centred)[:, None] / tokens.shape[1] + _EPSILON)
    return centred


def attention(queries: Matrix, keys: Matrix, values: Matrix) -> Matrix:
    """Multi-head scaled dot-product attention (Vaswani and others 2017).

    The arguments and the result are (tokens, width), with `HEAD_WIDTH` columns to a head. It takes
    a head at a time, so that the scores stay in the cache.
    """
    result = np.empty_like(values)
    for start in range(0, values.shape[1], HEAD_WIDTH):
        head = np.s_[:, start : start + HEAD_WIDTH]
        scores = keys[head] @ (queries[head] * HEAD_WIDTH**-0.5).T
        scores -= scores.max(axis=0)
        shares = np.exp(scores.clip(_LEAST_SCORE, 0, out=scores), out=scores)
        result[head] = shares.T @ values[head] / shares.sum(axis=0)[:, None]
    return result


def gelu(values: Array) -> Array:
    """The Gaussian error linear unit (Hendrycks and Gimpel 2016), of an array of any shape.

    It is x times the normal distribution function of x. `values` is left as it is.
    """
    linear, cubic, quintic = _QUINTIC
    squares = np.square(values)
    squares.clip(0, _SATURATED_SQUARE, out=squares)
    result: Array = squares * quintic
    result += cubic
    result *= squares
    result += linear
    result *= values
    np.tanh(result, out=result)
    result += 1
    result *= values
    result *= 0.5
    return result
