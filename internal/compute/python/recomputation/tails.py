"""The p of a statistic, in the floats of floats.py.

The formulas are 6.1.41, 6.5.29, 6.5.31 and 26.5.8 in Abramowitz and Stegun, Handbook of Mathematical Functions (1964).
"""

from __future__ import annotations

from collections.abc import Callable

from .floats import exp, ln, polynomial

STIRLING = (1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12)


def fisher_tail(f: float, first: float, second: float) -> float:
    """Return the probability above f of Fisher's distribution. The square of a t has 1 as its first degrees."""
    above = first * min(f, 1e200)
    if not above > 1e-200:
        return 1.0
    x, y, a, b = second / (second + above), above / (second + above), second / 2, first / 2
    front = exp(ln_gamma(a + b) - ln_gamma(a) - ln_gamma(b) + a * ln(x) + b * ln(y))
    if x < (a + 1) / (a + b + 2):
        return front / a / beta_fraction(x, a, b)
    return 1 - front / b / beta_fraction(y, b, a)


def beta_fraction(x: float, a: float, b: float) -> float:
    def terms(step: int) -> tuple[float, float]:
        m = step // 2
        twice = a + (m + m)
        if step % 2 == 0:
            return m * (b - m) * x / ((twice - 1) * twice), 1.0
        return -(a + m) * (a + b + m) * x / (twice * (twice + 1)), 1.0

    return continued(1.0, terms)


def chi_square_tail(value: float, degrees: float) -> float:
    """Return the probability above a value of the chi-square distribution. The square of a z has one degree."""
    x, a = min(value, 1e200) / 2, degrees / 2
    if not x > 1e-200:
        return 1.0
    front = exp(a * ln(x) - x - ln_gamma(a))
    if x >= a + 1:
        return front / continued(x + 1 - a, lambda k: (k * (a - k), x + 1 - a + (k + k)))
    series, term, k = 0.0, 1 / a, a + 1
    while term > 1e-17 * series:
        series, term, k = series + term, term * x / k, k + 1
    return 1 - front * series


def continued(first: float, terms: Callable[[int], tuple[float, float]]) -> float:
    """Evaluate first + a1 / (b1 + a2 / (b2 + ...)) by Lentz's method."""
    value, c, d, still_steps = first, first, 0.0, 0
    for step in range(1, 1_000_000):
        above, below = terms(step)
        c, d = (below + above / c) or 1e-300, 1 / ((below + above * d) or 1e-300)
        value, still_steps = value * (c * d), 0 if abs(c * d - 1) > 1e-15 else still_steps + 1
        if still_steps == 2:
            break
    return value


def ln_gamma(x: float) -> float:
    product = 1.0
    while x < 15:
        product, x = product * x, x + 1
    return (x - 0.5) * ln(x) - x + 0.9189385332046728 + polynomial(STIRLING, 1 / (x * x)) / x - ln(product)
