"""The method of intervals.py in floats, for tests and models, which need the covariances of many estimates."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable

from .design import Design
from .floats import Matrix, square

Scores = Iterable[tuple[int, float]]  # what one copy of each row adds to the error of an estimate, in the rows' order


class Totals:
    """Scores, added up by cluster and by stratum."""

    def __init__(self, design: Design, scores: Scores) -> None:
        self.design, by_cluster = design, defaultdict[int, float](float)
        for row, score in scores:
            by_cluster[design.first_rows[row]] += score
        self.clusters = dict(sorted(by_cluster.items()))  # each under its first row
        self.sums = defaultdict[Hashable, float](float)
        for row, score in self.clusters.items():
            self.sums[design.strata[row]] += design.copies[row] * score
        self.degrees = sum(design.copies[row] for row in self.clusters) - len(self.sums)

    def covariance(self, other: Totals) -> tuple[float, int]:
        """Also return the degrees of freedom of all the rows that either estimate has."""
        design, products = self.design, defaultdict[Hashable, float](float)
        covariance, degrees = 0.0, self.degrees + other.degrees
        for row in sorted(self.clusters.keys() & other.clusters.keys()):
            products[design.strata[row]] += design.copies[row] * self.clusters[row] * other.clusters[row]
            degrees -= design.copies[row]
        for stratum in filter(other.sums.__contains__, self.sums):
            size, degrees = design.sizes[stratum], degrees + 1
            if size > 1:
                covariance += (size * products[stratum] - self.sums[stratum] * other.sums[stratum]) / (size - 1)
        return covariance, degrees


def covariances(design: Design, estimates: Iterable[Scores]) -> Matrix:
    totals = [Totals(design, scores) for scores in estimates]
    matrix = square(len(totals))
    for i, own in enumerate(totals):
        for j in range(i + 1):
            matrix[i][j] = matrix[j][i] = own.covariance(totals[j])[0]
    return matrix


def degrees_of(design: Design, rows: Iterable[int]) -> int:
    return Totals(design, ((row, 0.0) for row in rows)).degrees
