"""Linear, logistic and Poisson regression, by Newton's method, in the floats of floats.py."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import NamedTuple

from .covariance import Scores, covariances, degrees_of
from .design import Design
from .floats import Matrix, dot, exp, invert, ln, settled, square, times, total
from .problem import Problem
from .statistics import student_t
from .tails import chi_square_tail, fisher_tail

MAX_PASSES = 60
BLOCK_ROWS = 4096  # are added up by themselves, so that the error of a sum hardly grows with its length


class Column(NamedTuple):
    """What one coefficient is multiplied by in each row: a number, or 1 in the rows of a member and else 0."""

    values: list[float]
    is_member: bool = False


class Estimate(NamedTuple):
    value: Fraction
    bounds: tuple[Fraction, Fraction]
    p: Fraction


class Sums(NamedTuple):
    """What one pass over the rows finds."""

    loss: float  # the log-likelihood's negative, but for a constant
    pearson: float  # the weighted squares of the residuals, each over its variance
    gradient: list[float]
    information: Matrix
    residuals: list[float]  # weighted


# Each compares an outcome with what the terms add up to, and gives the residual, its variance and the loss.


def judge_linear(y: float, predicted: float) -> tuple[float, float, float]:
    return y - predicted, 1.0, (y - predicted) * (y - predicted)


def judge_logistic(y: float, predicted: float) -> tuple[float, float, float]:
    sign, odds = y + y - 1, exp(-abs(predicted))  # of the less likely outcome
    missed, loss = odds / (1 + odds), ln(1 + odds)
    if sign * predicted < 0:
        return sign * (1 / (1 + odds)), missed / (1 + odds), loss + abs(predicted)
    return sign * missed, missed / (1 + odds), loss


def judge_poisson(y: float, predicted: float) -> tuple[float, float, float]:
    mean = exp(predicted)
    return y - mean, mean, mean - y * predicted


JUDGES = {"linear": judge_linear, "logistic": judge_logistic, "poisson": judge_poisson}


class Regression:
    """One model of some rows. Each list has an entry for each of them."""

    def __init__(self, family: str, design: Design, is_survey: bool, rows: list[int], outcome: list[float]) -> None:
        self.family, self.design, self.is_survey, self.rows = family, design, is_survey, rows
        self.weights = [design.copies[row] * design.floats[row] for row in rows]
        self.weight = total(self.weights)
        self.columns, self.units = [Column([1.0] * len(rows))], [(0.0, 1.0)]
        self.outcome, self.unit = self.standardize(outcome) if family == "linear" else (outcome, (0.0, 1.0))
        self.offsets = [0.0] * len(rows)

    def standardize(self, values: list[float]) -> tuple[list[float], tuple[float, float]]:
        """Bring numbers between -1 and 1, which keeps their sums precise. Also return their centre and spread."""
        if len(set(values)) < 2:
            raise Problem("a term or the outcome is the same in all the model's rows")
        some = sorted(values[:: 1 + len(values) // 1000])  # an outlier does not drag their median away
        centre, spread = some[len(some) // 2], max(values) - min(values)
        return [(x - centre) / spread for x in values], (centre, spread)

    def add(self, column: Column) -> None:
        values, unit = (column.values, (0.0, 1.0)) if column.is_member else self.standardize(column.values)
        self.columns.append(column._replace(values=values))
        self.units.append(unit)

    def fit(self, exposure: list[float] | None) -> Iterator[Estimate]:
        coefficients, size = [0.0] * len(self.columns), len(self.columns)
        degrees = degrees_of(self.design, self.rows) + 1 - size if self.is_survey else int(self.weight) - size
        if degrees < 1 or not any(self.outcome):
            raise Problem("the model has no degrees of freedom, or no event")
        if self.family == "poisson":
            exposed = dot(self.weights, exposure) if exposure else self.weight
            coefficients[0] = ln(dot(self.weights, self.outcome) / exposed)
            self.offsets = [*map(ln, exposure)] if exposure else self.offsets
        coefficients, sums = self.maximise(coefficients)
        of_scores = covariances(self.design, map(self.scores, self.columns, [sums] * size)) if self.is_survey else []
        scale = sums.pearson / degrees if self.family == "linear" else 1.0
        for j in range(size):
            contrast = self.contrast(j)
            influence = times(sums.information, contrast)
            variance = dot(times(of_scores, influence), influence) if of_scores else dot(influence, contrast) * scale
            if not variance > 0:
                raise Problem("a coefficient has no error to estimate")
            value = dot(contrast, coefficients) * self.unit[1] + (0.0 if j else self.unit[0])
            yield self.estimate(value, math.sqrt(variance) * self.unit[1], degrees)

    def maximise(self, coefficients: list[float]) -> tuple[list[float], Sums]:
        """Take steps until they are negligible, and halve one that makes the fit worse. Invert the last information."""
        step, last_loss, is_settled = [0.0] * len(coefficients), math.inf, False
        for _ in range(MAX_PASSES):
            sums = self.sums(coefficients)
            if not sums.loss <= last_loss + 1e-9 * (abs(last_loss) + self.weight):
                step = [change / 2 for change in step]
                coefficients = [value - change for value, change in zip(coefficients, step)]
                continue
            if not invert(sums.information):
                break
            if is_settled:
                return coefficients, sums
            step, last_loss = times(sums.information, sums.gradient), sums.loss
            coefficients = [value + change for value, change in zip(coefficients, step)]
            is_settled = all(abs(change) <= 1e-7 * (1 + abs(value)) for value, change in zip(coefficients, step))
        raise Problem("the model does not converge, or its terms are collinear")

    def sums(self, coefficients: list[float]) -> Sums:
        loss = pearson = 0.0
        gradient, information, residuals = [0.0] * len(coefficients), square(len(coefficients)), []
        for first in range(0, len(self.rows), BLOCK_ROWS):
            block = slice(first, first + BLOCK_ROWS)
            columns, weights = [column.values[block] for column in self.columns], self.weights[block]
            predicted = [dot(coefficients, values) for values in zip(*columns)]
            predicted = [value + offset for value, offset in zip(predicted, self.offsets[block])]
            plain, variances, losses = zip(*map(JUDGES[self.family], self.outcome[block], predicted))
            weighted, informing = [*map(mul, weights, plain)], [*map(mul, weights, variances)]
            loss += dot(weights, losses)
            pearson += total(w * r / variance for w, r, variance in zip(weighted, plain, variances))
            residuals += weighted
            for j, values in enumerate(columns):
                gradient[j] += dot(weighted, values)
                filled = [*compress(range(len(values)), values)]  # a member's zeros add nothing
                factors = [informing[i] * values[i] for i in filled]
                for k, other in enumerate(columns[: j + 1]):
                    paired = other if len(filled) == len(other) else map(other.__getitem__, filled)
                    information[j][k] = information[k][j] = information[j][k] + dot(factors, paired)
        return Sums(loss, pearson, gradient, information, residuals)

    def scores(self, column: Column, sums: Sums) -> Scores:
        scores = zip(self.rows, map(mul, sums.residuals, column.values))
        return compress(scores, column.values) if column.is_member else scores

    def contrast(self, j: int) -> list[float]:
        """Return what the fitted coefficients are multiplied by, to give one in the units of the data."""
        if j == 0:
            return [1.0, *(-centre / spread for centre, spread in self.units[1:])]
        return [1 / spread if k == j else 0.0 for k, (_, spread) in enumerate(self.units)]

    def estimate(self, value: float, error: float, degrees: int) -> Estimate:
        t = value / error
        quantile, p = 1.959963984540054, chi_square_tail(t * t, 1.0)
        if self.is_survey or self.family == "linear":
            quantile, p = float(student_t(degrees)), fisher_tail(t * t, 1.0, degrees)
        ends = (value, value - quantile * error, value + quantile * error)
        middle, low, high = (settled(x, error) if self.family == "linear" else settled(exp(x), 0) for x in ends)
        return Estimate(middle, (low, high), Fraction(p))
