"""The 95% bounds of a rate, by Fay and Feuer (1997). For one stratum they are the exact Poisson bounds.

These are floats, made only by + - * / and the square root, which IEEE 754 fixes to the last bit. Imprint takes the same
steps in the same order. The bounds are right to about 11 digits.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction

# Cornish and Fisher's expansion at 97.5%: the coefficients of shape ** -2.5, shape ** -2 and so on to shape ** 0.5.
EXPANSION = (
    *(0.015001812870610526, -0.024394073942926014, 0.03444176509221394, -0.06809954241743825),
    *(-0.17196185986461623, 0.9471529402313751, 1.959963984540054),
)
LARGE_SHAPE = 100  # from which the expansion alone is right to 11 digits


def rate_bounds(strata: Iterable[tuple[int, int, Fraction]]) -> tuple[Fraction, Fraction]:
    """Return the bounds of the events for each person, given each stratum's events, people and share."""
    rate = variance = heaviest = 0.0
    for events, people, share in strata:
        weight = float(share) / float(people)
        part = weight * float(events)
        rate, variance, heaviest = rate + part, variance + part * weight, max(heaviest, weight)

    def bound(side: int, mean: float, variance: float) -> Fraction:
        scale = variance / mean
        return Fraction(quantile(side, mean / scale) * scale)

    low = bound(-1, rate, variance) if rate else Fraction(0)
    return low, bound(1, rate + heaviest, variance + heaviest * heaviest)


def quantile(side: int, shape: float) -> float:
    """Return the 2.5% or, if side is 1, the 97.5% quantile of a gamma distribution, by Newton's steps."""
    step, total = side / math.sqrt(shape), 0.0
    for term in EXPANSION:
        total = total * step + term
    x = shape + total / step
    for _ in range(20 if shape < LARGE_SHAPE else 0):
        below, above = tails(shape, x)
        change = x * (below - (0.5 + side * 0.475) * (below + above))
        x -= change
        if abs(change) < 1e-7 * x:
            break
    return x


def tails(shape: float, x: float) -> tuple[float, float]:
    """Return the probabilities below and above x, each divided by x times the density at x."""
    below, term, k = 0.0, 1 / shape, shape + 1
    while term > 1e-17 * below:
        below, term, k = below + term, term * x / k, k + 1
    # Legendre's continued fraction serves a shape up to 1, and a recurrence leads up from there.
    steps = math.ceil(shape) - 1
    least, tail = shape - steps, 0.0
    for level in range(math.ceil(100 / x) + 10, 0, -1):
        tail = (level - least) / (1 + level / (x + tail))
    above = 1 / (x + tail)
    for level in range(steps):
        above = (1 + (least + level) * above) / x
    return below, above
