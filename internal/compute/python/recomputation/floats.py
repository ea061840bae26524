"""The arithmetic of tests and models.

It is in floats, made only by + - * / and the square root, which IEEE 754 fixes to the last bit. Imprint takes the same
steps in the same order. So nothing here may use math.exp or math.log, which differ from machine to machine, nor sum,
which differs between versions of Python.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from operator import add, mul, truediv

from .decimals import rounded

Matrix = list[list[float]]

MOST_POWER = 700.0
LEAST_PIVOT = 1e-8  # the part of a column's sum of squares that the earlier columns must leave unexplained
# The coefficients of the series of exp, and of artanh(x) / x in x * x, from the highest.
EXP_SERIES = [*accumulate(map(float, range(1, 14)), truediv, initial=1.0)][::-1]
LN_SERIES = [1 / odd for odd in range(21, 0, -2)]


def total(numbers: Iterable[float]) -> float:
    return float(reduce(add, numbers, 0.0))


def dot(a: Iterable[float], b: Iterable[float]) -> float:
    return total(map(mul, a, b))


def times(matrix: Matrix, vector: Sequence[float]) -> list[float]:
    return [dot(row, vector) for row in matrix]


def square(size: int) -> Matrix:
    return [[0.0] * size for _ in range(size)]


def polynomial(coefficients: Iterable[float], x: float) -> float:
    value = 0.0
    for coefficient in coefficients:
        value = value * x + coefficient
    return value


def exp(x: float) -> float:
    x = max(-MOST_POWER, min(x, MOST_POWER))
    twos = math.floor(x * 1.4426950408889634 + 0.5)
    return math.ldexp(polynomial(EXP_SERIES, x - twos * 0.6931471803691238 - twos * 1.9082149292705877e-10), twos)


def ln(x: float) -> float:
    m, twos = math.frexp(x)
    if m < 0.7071067811865476:
        m, twos = 2 * m, twos - 1
    y = (m - 1) / (m + 1)
    return twos * 0.6931471805599453 + 2 * y * polynomial(LN_SERIES, y * y)


def invert(matrix: Matrix) -> bool:
    """Invert a matrix of sums of products in place, unless a column follows from the earlier ones. Tell if it did."""
    for k, diagonal in enumerate([row[k] for k, row in enumerate(matrix)]):
        pivot = matrix[k][k]
        if not pivot > LEAST_PIVOT * diagonal:
            return False
        matrix[k][k] = 1.0
        matrix[k] = [x / pivot for x in matrix[k]]
        for i, row in enumerate(matrix):
            if i != k:
                factor, row[k] = row[k], 0.0
                matrix[i] = [own - factor * x for own, x in zip(row, matrix[k])]
    return True


def settled(x: float, standard_error: float) -> Fraction:
    """Round at the twelfth digit of a result or, if that is larger, of its error. The rest is the noise of floats."""
    exponent = int(f"{max(abs(x), standard_error):.11e}".partition("e")[2])
    return rounded(Fraction(x), max(11 - exponent, 0))
