"""Statistical formulas. Roots, logarithms and powers of e are cut off after 40 decimals, alike on every machine."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from itertools import accumulate

from .decimals import Number, rounded


def root(square: Number) -> Fraction:
    return Fraction(math.isqrt(math.floor(square * 10**80)), 10**40)


def exp(power: Number) -> Fraction:
    """Return e to a power that is not negative, by its series. Each term is cut off."""
    total, term, i = 0, 10**40, 1
    while term:
        total, term, i = total + term, term * power.numerator // (power.denominator * i), i + 1
    return Fraction(total, 10**40)


def near_logarithm(m: Fraction) -> Fraction:
    """Return the logarithm of a number near 1, as twice the series of artanh((m - 1) / (m + 1))."""
    y = (m - 1) / (m + 1)
    total, power, i = 0, math.floor(abs(y) * 10**40), 1
    while power:
        total, power, i = total + power // i, power * y.numerator**2 // y.denominator**2, i + 2
    return Fraction(2 * total if y > 0 else -2 * total, 10**40)


def logarithm(x: Number) -> Fraction | None:
    if x <= 0:
        return None
    k = x.numerator.bit_length() - x.denominator.bit_length()
    return rounded(near_logarithm(x / Fraction(2) ** k) + k * near_logarithm(Fraction(2)), 24)


def exponential(x: Number) -> Number | None:
    if not -2000 <= x <= 2000:
        return None if x > 0 else 0
    return rounded(exp(x) if x >= 0 else 1 / exp(-x), 24)


# What expressions can call. Each gives 24 decimals, or None where it has no value or too large a one.
APPROXIMATE: dict[str, Callable[[Number], Number | None]] = {
    "sqrt": lambda x: rounded(root(x), 24) if x >= 0 else None,
    "exp": exponential,
    "ln": logarithm,
}


def deviation(values: Mapping[Number, int], n: int) -> Fraction | None:
    """Return the standard deviation of values that each have some weight, and that n rows have."""
    weight = sum(values.values())
    first, second = (Fraction(sum(x**power * times for x, times in values.items()), weight) for power in (1, 2))
    return root((second - first * first) * Fraction(n, n - 1)) if n > 1 else None


def wilson(percent: Number, size: Number) -> tuple[Fraction, Fraction]:
    """Return the 95% Wilson bounds of a percentage in a simple random sample."""
    z, n = Fraction("1.959964"), Fraction(percent * size, 100)
    spread = z * root(z * z + 4 * n * (size - n) / size)
    centre, scale = 2 * n + z * z, 100 / (2 * (size + z * z))
    return (centre - spread) * scale, (centre + spread) * scale


def quantile(values: Mapping[Number, int], part: Fraction) -> Number:
    """Interpolate between the two values around a position in their order, given how often each occurs."""
    last = sum(values.values()) - 1
    below, rest = divmod(part * last, 1)
    around, passed = [], 0
    for value in sorted(values):
        ranks = range(passed, passed + values[value])
        around += [value for rank in (below, min(below + 1, last)) if rank in ranks]
        passed = ranks.stop
    return around[0] + (around[1] - around[0]) * rest


def weighted_quantile(weights: Mapping[Number, int], part: Fraction) -> Number:
    """Return the smallest value whose cumulative weight reaches a part of all."""
    values, needed = sorted(weights), part * sum(weights.values())
    return next(value for value, passed in zip(values, accumulate(weights[v] for v in values)) if passed >= needed)


def pearson(pairs: Mapping[tuple[Number, Number], int]) -> Number | None:
    """Return the correlation of pairs that each have some weight, or None if either side has only one value."""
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
