"""The 95% intervals that follow from a design, by Taylor linearisation.

A mean's error is about the sum of its rows' scores, weight * (value - mean) / total weight. Its variance is estimated
from how the clusters' sums of scores vary within each stratum. A share is the mean of 0 and 100.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple, Optional

from .decimals import Number
from .design import Design
from .membership import Standard
from .statistics import exp, root, student_t, wilson
from .tails import fisher_tail

Bounds = Optional[tuple[Number, Number]]  # None without degrees of freedom


class Observed(NamedTuple):
    """The rows that a mean or a share is made from."""

    design: Design
    values: dict[int, Number]  # by row
    standard: Standard | None = None

    def strata(self) -> list[tuple[Fraction, Observed]]:
        """Divide the rows by the members of the standard, each with its share. Without one they stay together."""
        if not self.standard:
            return [(Fraction(1), self)]
        parts = self.standard.divide(self.values)
        return [(share, Observed(self.design, {row: self.values[row] for row in rows})) for share, rows in parts]

    def effective_size(self) -> Fraction:
        """Return Kish's: the size of a simple random sample that is as precise."""
        weights, copies, squares = self.design.weights, self.design.copies, Fraction(0)
        for share, part in self.strata():
            first, second = (sum(weights[row] ** power * copies[row] for row in part.values) for power in (1, 2))
            squares += share * share * Fraction(second, first * first)
        return 1 / squares


class Scores(NamedTuple):
    """An estimate, with a score for one copy of each of its rows. They are whole numbers, since those are quick."""

    estimate: Number
    by_row: dict[int, int]
    divisor: int  # of them all


def scores_of(observed: Observed) -> Scores:
    """Those of a standardised mean are its strata's own, each multiplied by its share."""
    parts = [(share, plain_scores(part)) for share, part in observed.strata()]
    divisor = math.lcm(*(share.denominator * part.divisor for share, part in parts))
    by_row: dict[int, int] = {}
    for share, part in parts:
        factor = int(share * divisor / part.divisor)
        by_row |= {row: score * factor for row, score in part.by_row.items()}
    return Scores(sum(share * part.estimate for share, part in parts), by_row, divisor)


def plain_scores(observed: Observed) -> Scores:
    weights, copies = observed.design.weights, observed.design.copies
    scale = math.lcm(*{value.denominator for value in observed.values.values()})
    whole = {row: value.numerator * scale // value.denominator for row, value in observed.values.items()}
    weight = sum(weights[row] * copies[row] for row in whole)
    total = sum(weights[row] * copies[row] * value for row, value in whole.items())
    by_row = {row: weights[row] * (value * weight - total) for row, value in whole.items()}
    return Scores(Fraction(total, weight * scale), by_row, weight * weight * scale)


def variance_of(design: Design, scores: Scores) -> tuple[Number, int]:
    """Return the variance and its degrees of freedom: the clusters less the strata that have a score."""
    totals: Counter[tuple[Hashable, Hashable, int]] = Counter()
    for row, score in scores.by_row.items():
        totals[design.strata[row], design.clusters[row], design.copies[row]] += score
    sums, squares, clusters = Counter[Hashable](), Counter[Hashable](), 0
    for (stratum, _, copies), total in totals.items():
        sums[stratum] += copies * total
        squares[stratum] += copies * total * total
        clusters += copies
    degrees = clusters - len(sums)
    if not degrees:
        return 0, 0
    sizes = design.sizes  # these count the clusters without a score too
    variance = sum(Fraction(sizes[h] * squares[h] - sums[h] ** 2, sizes[h] - 1) for h in sums)
    return Fraction(variance, scores.divisor**2), degrees


def around(design: Design, scores: Scores) -> Bounds:
    variance, degrees = variance_of(design, scores)
    if not degrees:
        return None
    spread = student_t(degrees) * root(variance)
    return scores.estimate - spread, scores.estimate + spread


def mean_bounds(observed: Observed) -> Bounds:
    return around(observed.design, scores_of(observed))


def share_bounds(observed: Observed) -> Bounds:
    """Find them on the logit scale. That has no place for 0% and 100%, which get Wilson's on Kish's effective size."""
    scores = scores_of(observed)
    variance, degrees = variance_of(observed.design, scores)
    if not degrees:
        return None
    yes, no = scores.estimate, 100 - scores.estimate
    if not yes or not no:
        return wilson(yes, observed.effective_size())
    odds = exp(student_t(degrees) * root(variance * Fraction(100, yes * no) ** 2))
    return 100 * yes / (yes + no * odds), 100 * yes * odds / (yes * odds + no)


def test_difference(first: Observed, second: Observed) -> tuple[Bounds, Fraction | None]:
    """Return the bounds and the p. The scores are subtracted row by row, which takes in the covariance."""
    a, b = scores_of(first), scores_of(second)
    by_row = {row: a.by_row.get(row, 0) * b.divisor - b.by_row.get(row, 0) * a.divisor for row in a.by_row | b.by_row}
    scores = Scores(a.estimate - b.estimate, by_row, a.divisor * b.divisor)
    variance, degrees = variance_of(first.design, scores)
    t = float(scores.estimate / root(variance)) if root(variance) else None
    return around(first.design, scores), None if t is None else Fraction(fisher_tail(t * t, 1.0, degrees))
