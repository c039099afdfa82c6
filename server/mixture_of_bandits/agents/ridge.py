"""Ridge regression by Cholesky factorisation: the one solver behind every fit.

Data is stored feature-first, `rows[feature, sample]`, so that each sum runs over contiguous memory.
"""

import math

from ..compiled.jit import heavy_kernel, kernel
from ..compiled.records import Floats


@kernel
def dot(first: Floats, second: Floats, count: int) -> float:
    total = 0.0
    for index in range(count):
        total += first[index] * second[index]
    return total


@kernel
def sigmoid(logit: float) -> float:
    return 1.0 / (1.0 + math.exp(-logit))


@heavy_kernel
def factorise(rows: Floats, weighted_rows: Floats, count: int, ridges: Floats, lower: Floats) -> None:
    """Find L with L Lᵀ = Xᵀ W X + diag(ridges), over the first `count` samples. `weighted_rows` is W X.

    An infinite ridge leaves its feature out: that weight comes to exactly zero.
    """
    for row in range(len(rows)):
        for column in range(row + 1):
            entry = dot(weighted_rows[row], rows[column], count) - dot(lower[row], lower[column], column)
            if column < row:
                lower[row, column] = entry / lower[column, column]
            else:
                lower[row, row] = math.sqrt(max(entry, 0.0) + ridges[row])


@kernel
def solve(rows: Floats, weighted_targets: Floats, count: int, lower: Floats, solution: Floats) -> None:
    """Solve L Lᵀ · solution = Xᵀ W y, with L from `factorise`. `weighted_targets` is W y."""
    size = len(rows)
    for row in range(size):
        remainder = dot(rows[row], weighted_targets, count) - dot(lower[row], solution, row)
        solution[row] = remainder / lower[row, row]
    for row in range(size - 1, -1, -1):
        for later in range(row + 1, size):
            solution[row] -= lower[later, row] * solution[later]
        solution[row] /= lower[row, row]
