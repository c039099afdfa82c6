"""Normal, gamma and beta draws from a stream.

Thompson sampling spends nearly all its time here, and numpy's generator, which compiled code reaches
through a function pointer at every draw, takes about twice as long.
"""

import math

import numpy as np

from ..compiled.jit import inlined_kernel, kernel
from ..compiled.streams import Stream, next_bits, uniform

_LAYERS = 256
_TAIL = 3.6541528853610088  # Where the tail starts so that 256 layers of equal area just reach the peak.


def _layer_edges() -> list[float]:
    """The ziggurat's widths, from the base (stretched to hold the tail's area too) up to zero."""
    density = math.exp(-_TAIL * _TAIL / 2)
    area = _TAIL * density + math.sqrt(math.pi / 2) * math.erfc(_TAIL / math.sqrt(2))
    edges = [area / density, _TAIL]
    while len(edges) < _LAYERS:
        density += area / edges[-1]
        edges.append(math.sqrt(-2 * math.log(density)))
    return [*edges, 0.0]


_EDGES = np.array(_layer_edges())
_HEIGHTS = np.exp(-(_EDGES**2) / 2)


@kernel
def _point_in_layer(stream: Stream) -> tuple[int, float]:
    bits = int(np.int64(next_bits(stream)))
    layer = bits & (_LAYERS - 1)
    return layer, (bits >> 11) * 2.0**-52 * _EDGES[layer]


@kernel
def _normal_off_the_core(stream: Stream, layer: int, x: float) -> float:
    while abs(x) >= _EDGES[layer + 1]:
        if layer == 0:
            while True:
                beyond = -math.log(1.0 - uniform(stream)) / _TAIL
                if beyond * beyond < -2 * math.log(1.0 - uniform(stream)):
                    return math.copysign(_TAIL + beyond, x)
        if _HEIGHTS[layer] + uniform(stream) * (_HEIGHTS[layer + 1] - _HEIGHTS[layer]) < math.exp(-x * x / 2):
            break
        layer, x = _point_in_layer(stream)
    return x


@inlined_kernel
def normal(stream: Stream) -> float:
    """N(0, 1) by Marsaglia and Tsang's ziggurat: 98.5% of points lie under the curve with no more checking."""
    layer, x = _point_in_layer(stream)
    return x if abs(x) < _EDGES[layer + 1] else _normal_off_the_core(stream, layer, x)


@inlined_kernel
def gamma(stream: Stream, shape: float) -> float:
    """Gamma(shape, 1) for shape ≥ 1, by Marsaglia and Tsang's method.

    Their squeeze, 1 − 0.0331 x⁴, is set by shape 1. By Bernoulli's inequality it still holds when divided
    by the growth in `centre`, and then larger shapes almost never need the logarithms.
    """
    centre = shape - 1 / 3
    spread = 1 / math.sqrt(9 * centre)
    squeeze = 0.0331 * 6 * spread * spread
    while True:
        x, draw = normal(stream), uniform(stream)
        root = 1 + spread * x
        cube, square = root * root * root, x * x
        if root > 0 and (
            draw < 1 - squeeze * square * square or math.log(draw) < square / 2 + centre * (1 - cube + math.log(cube))
        ):
            return centre * cube


@inlined_kernel
def beta_draw(stream: Stream, a: float, b: float) -> float:
    """Beta(a, b) for a, b ≥ 1."""
    first = gamma(stream, a)
    return first / (first + gamma(stream, b))
