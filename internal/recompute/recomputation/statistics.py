"""Intervals and correlation. Square roots are cut off after 40 decimals, so that every machine gets the same digits."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from .decimals import Number, rounded


def root(square: Number) -> Fraction:
    return Fraction(math.isqrt(math.floor(square * 10**80)), 10**40)


def wilson(n: int, of: int) -> tuple[Fraction, Fraction]:
    """Return the 95% Wilson bounds in percent."""
    z = Fraction("1.959964")
    spread = z * root(z * z + Fraction(4 * n * (of - n), of))
    centre, scale = 2 * n + z * z, 100 / (2 * (of + z * z))
    return (centre - spread) * scale, (centre + spread) * scale


def mean_bounds(values: Mapping[Number, int], sampled: int) -> tuple[Number, Number] | None:
    """Return the 95% bounds of the mean of some of a simple random sample's rows, by Taylor linearisation."""
    n = sum(values.values())
    if n < 2:
        return None
    mean = Fraction(sum(value * times for value, times in values.items()), n)
    scatter = sum((value - mean) ** 2 * times for value, times in values.items())
    spread = student_t(n - 1) * root(Fraction(scatter * sampled, n * n * (sampled - 1)))
    return mean - spread, mean + spread


def pearson(pairs: Mapping[tuple[Number, Number], int]) -> Number | None:
    """Return the correlation of pairs that each occur so many times, or None if either side has only one value."""
    n = sum(pairs.values())
    sums = [sum(pair[i] * times for pair, times in pairs.items()) for i in (0, 1)]
    xx, yy, xy = (
        n * sum(pair[i] * pair[j] * times for pair, times in pairs.items()) - sums[i] * sums[j]
        for i, j in ((0, 0), (1, 1), (0, 1))
    )
    return root(Fraction(xy * xy, xx * yy)) * (1 if xy > 0 else -1) if xx and yy else None


@cache
def student_t(degrees: int) -> Fraction:
    """Return the 97.5% quantile of Student's t, to nine decimals.

    The formulas are 26.7.3 to 26.7.5 in Abramowitz and Stegun, Handbook of Mathematical Functions (1964).
    """
    if degrees > 300:
        z = Fraction("1.959963984540054")
        terms = (
            z,
            (z**3 + z) / 4,
            (5 * z**5 + 16 * z**3 + 3 * z) / 96,
            (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
            (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
        )
        return rounded(sum(term / degrees**power for power, term in enumerate(terms)), 9)
    # Floats will do: none of these 300 quantiles lies near a tie in the ninth decimal.
    low, high = 1.0, 13.0
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if student_within(middle, degrees) < 0.95 else (low, middle)
    return rounded(Fraction(low), 9)


def student_within(t: float, degrees: int) -> float:
    """Return the probability of a value between -t and t."""
    angle, odd = math.atan(t / math.sqrt(degrees)), degrees % 2
    series, term = 0.0, math.cos(angle) ** odd
    for power in range(odd, degrees, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / math.pi * (angle + math.sin(angle) * series) if odd else math.sin(angle) * series
