"""Testing the cells of a figure with "compare" against each other."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from .covariance import Totals
from .grid import Cell
from .intervals import Observed
from .tails import fisher_tail
from .text import fold


class Pair(NamedTuple):
    """The test of whether two cells differ. It names them by their places."""

    p: float
    higher: int
    lower: int


def totals_of(observed: Observed) -> Totals:
    design, scores = observed.design, dict[int, float]()
    for share, part in observed.strata():
        weight = sum(design.weights[row] * design.copies[row] for row in part.values)
        weighted = sum(design.weights[row] * design.copies[row] * value for row, value in part.values.items())
        mean, factor = float(Fraction(weighted, weight)), float(share * design.scale / weight)
        scores |= {row: design.floats[row] * (float(value) - mean) * factor for row, value in part.values.items()}
    return Totals(design, sorted(scores.items()))


def test_pairs(cells: list[Cell], family: Iterable[int]) -> Iterator[Pair]:
    """Test each two of some cells as their difference would be, unless one has no degrees of freedom."""
    earlier: list[tuple[int, Totals, float]] = []
    for i in family:
        observe = cells[i].observe
        own = totals_of(observe()) if observe else None
        if not own or not own.degrees:
            continue
        own_variance = own.covariance(own)[0]
        for j, other, other_variance in earlier:
            covariance, degrees = own.covariance(other)
            both, gap = own_variance + other_variance, float(cells[i].value - cells[j].value)
            variance = both - (covariance + covariance)
            if variance > max(1e-12 * both, 0) and math.sqrt(variance) > 1e-9 * abs(gap):  # else it is noise
                yield Pair(fisher_tail(gap * gap / variance, 1.0, degrees), *((j, i) if gap < 0 else (i, j)))
        earlier.append((i, own, own_variance))


def holm(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Yield the pairs that differ at 5%, with Holm's correction for their number."""
    ranked = sorted(pairs)
    for place, pair in enumerate(ranked):
        if (len(ranked) - place) * pair.p >= 0.05:
            return
        yield pair


def with_letters(cells: list[Cell], are_shares: bool, along: int, family_of: Callable[[str], str]) -> list[Cell]:
    """Say which cells each exceeds, among those that differ from it only in one key.

    family_of names the group within which such a key is tested, or gives "" for a net.
    """
    families = defaultdict(list)
    for i, cell in enumerate(cells):
        keys, name = [*map(fold, cell.key)], family_of(cell.key[along])
        if name and cell.value is not None and not (are_shares and cell.n in (0, cell.of)):
            families[(name, *keys[:along], *keys[along + 1 :])].append(i)
    above: list[list[str]] = [[] for _ in cells]
    for family in families.values():
        for pair in sorted(holm(test_pairs(cells, family)), key=lambda pair: pair.lower):
            above[pair.higher].append(cells[pair.lower].key[along])
    return [replace(cell, above=keys) for cell, keys in zip(cells, above)]
