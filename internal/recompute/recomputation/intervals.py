"""Confidence intervals."""

from __future__ import annotations

import math
from fractions import Fraction


def wilson(n: int, of: int) -> tuple[Fraction, Fraction]:
    """Return the 95% Wilson bounds in percent, with the root cut at 40 decimals."""
    z = Fraction("1.959964")
    square = z * z + Fraction(4 * n * (of - n), of)
    root = Fraction(math.isqrt(math.floor(square * 10**80)), 10**40)
    centre, scale = 2 * n + z * z, 100 / (2 * (of + z * z))
    return (centre - z * root) * scale, (centre + z * root) * scale
