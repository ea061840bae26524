"""The test of whether two groups are independent: Pearson's chi-square or, for a survey, Rao and Scott's F."""

from __future__ import annotations

from fractions import Fraction
from itertools import chain, product
from typing import NamedTuple

from .covariance import covariances, degrees_of
from .design import Design
from .floats import Matrix, invert, settled, square, times, total
from .tails import chi_square_tail, fisher_tail


class Association(NamedTuple):
    statistic: Fraction
    p: Fraction
    degrees: list[Fraction]


def associate(table: list[list[list[int]]], design: Design, is_survey: bool) -> Association | None:
    """Test a table, given the rows of each cell. Return None if it is too empty."""
    filled = [any(column) for column in zip(*table)]
    table = [[cell for cell, keep in zip(line, filled) if keep] for line in table if any(line)]
    width, cells = sum(filled), [*chain(*table)]
    if width < 2 or len(table) < 2:
        return None
    weights = [total(design.copies[row] * design.floats[row] for row in cell) for cell in cells]
    lines, weight = [total(weights[k : k + width]) for k in range(0, len(cells), width)], total(weights)
    expected = [line * total(weights[k::width]) / weight for line in lines for k in range(width)]
    statistic = total((seen - due) * (seen - due) / due for seen, due in zip(weights, expected))
    degrees = [float((len(table) - 1) * (width - 1))]
    p = chi_square_tail(statistic, degrees[0])
    if is_survey:
        trace, squares = design_effects(relative_covariances(design, cells, weights), weights, width)
        own = degrees_of(design, sorted(chain(*cells)))
        if not own or not trace > 1e-15:
            return None
        first = trace * trace / squares
        statistic, degrees = statistic / weight / trace, [first, first * own]
        p = fisher_tail(statistic, first, first * own)
    return Association(settled(statistic, 1), Fraction(p), [settled(number, 1) for number in degrees])


def relative_covariances(design: Design, cells: list[list[int]], weights: list[float]) -> Matrix:
    """Return those of the cells' shares, each divided by the two shares. An empty cell has 0."""
    of_totals = covariances(design, ([(row, design.floats[row]) for row in cell] for cell in cells))
    with_all, weight, relative = [*map(total, of_totals)], total(weights), square(len(cells))
    of_all = total(with_all) / weight / weight
    for (i, a), (j, b) in product(enumerate(weights), repeat=2):
        if a and b:
            relative[i][j] = of_totals[i][j] / a / b - (with_all[i] / a + with_all[j] / b) / weight + of_all
    return relative


def design_effects(relative: Matrix, weights: list[float], width: int) -> tuple[float, float]:
    """Return the trace of Rao and Scott's matrix, and that of its square, for a sample of size 1.

    Both are 0 if empty cells leave it undefined. See Rao and Scott (1984), Annals of Statistics 12, 46-60.
    """
    # Each interaction sets a cell and the first against the two that complete their rectangle.
    inner = [k for k in range(width, len(weights)) if k % width]
    corners = [[(0, 1), (k, 1), (k % width, -1), (k - k % width, -1)] for k in inner]
    simple, actual, weight = square(len(corners)), square(len(corners)), total(weights)
    for (a, first), (b, second) in product(enumerate(corners), repeat=2):
        for (i, one), (j, another) in product(first, second):
            actual[a][b] += one * another * relative[i][j]
            if i == j and weights[i]:
                simple[a][b] += one * another * weight / weights[i]
    if not invert(simple):
        return 0.0, 0.0
    delta, places = [times(actual, row) for row in simple], range(len(corners))
    return total(delta[a][a] for a in places), total(delta[a][b] * delta[b][a] for a in places for b in places)
