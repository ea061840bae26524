"""The counts of rows that a cell gives away, in a dataset that has a min_count."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from .dataset import Dataset
from .decimals import Number
from .intervals import Observed
from .text import Json

MOST_STEPS = 12  # the most values that a scale has


@dataclass(eq=False)
class Count:
    """The size of some of a dataset's rows, or a sum of multiples of other counts."""

    dataset: Dataset
    size: int
    rows: Sequence[int] = ()
    terms: list[tuple[Count, Fraction]] = field(default_factory=list)
    events: str = ""  # the expression that it adds up; empty if it counts people
    blanks: Count | None = None  # the rows that its figure leaves out as unknown

    @staticmethod
    def of_rows(dataset: Dataset, rows: Iterable[int]) -> Count:
        rows = list(rows)
        return Count(dataset, sum(dataset.weights[row] for row in rows), rows)

    @staticmethod
    def of_events(dataset: Dataset, rows: Iterable[int], numbers: Sequence[Number | None], expression: str) -> Count:
        """Add up a number of events, or else a condition's truths if the expression is empty."""
        rows = [row for row in rows if numbers[row]]
        size = sum(dataset.weights[row] * int(numbers[row] or 0) for row in rows)
        return Count(dataset, size, rows, events=" ".join(expression.split()))

    def is_small(self) -> bool:
        return 0 < self.size < self.dataset.min_count

    def less(self, part: Count) -> Count:
        return Count(self.dataset, self.size - part.size, terms=[(self, Fraction(1)), (part, Fraction(-1))])


class Basis(NamedTuple):
    """The counts behind a cell. Of an incidence, either may be of a dataset that is not protected."""

    n: Count
    of: Count
    tells: list[Count]  # what else can be worked out from its value
    guards: Sequence[Count] = ()  # small counts that the cell does not state, and that its tells might add up to


def weighted_sum(n: Count, strata: Iterable[tuple[Count, int, Fraction]]) -> list[Count]:
    """Return the equation that a standardised value gives, from each stratum's count, size and share."""
    terms = [(count, share / size) for count, size, share in strata]
    return [] if n.is_small() else [Count(n.dataset, n.size, terms=terms)]


def basis_of_share(dataset: Dataset, observed: Observed, tells_strata: bool) -> Basis:
    def matching(part: Observed) -> Count:
        return Count.of_rows(dataset, (row for row, value in part.values.items() if value))

    n, of = matching(observed), Count.of_rows(dataset, observed.values)
    strata = ((matching(part), Count.of_rows(dataset, part.values).size, share) for share, part in observed.strata())
    return Basis(n, of, weighted_sum(n, strata) if tells_strata else [])


class Disguises:
    """Finds the rows that a statistic is really about.

    They are an incidence's events, the rows with each of only two values, or else the rows whose value is not 0.
    The total of a scale is also an equation among the rows with each value, and so is that of each further power.
    """

    def __init__(
        self, dataset: Dataset, figures: Json, expressions: dict[str, Sequence[Number | None]], powers: int
    ) -> None:
        self.dataset, self.expressions, self.powers = dataset, expressions, powers
        own = [figure["definition"] for figure in figures.values() if figure["measure"] == "incidence"]
        self.events = {" ".join(d["expression"].split()) for d in own if d.get("dataset") == dataset.further_name}
        self.values = {source: set(numbers) - {None} for source, numbers in expressions.items()}

    def totals(self, source: str, whole: Count) -> Iterator[Count]:
        numbers, values = self.expressions[source], self.values[source]
        for power in range(1, 1 + self.powers):
            having = {v: Count.of_rows(self.dataset, (row for row in whole.rows if numbers[row] == v)) for v in values}
            terms = [(count, Fraction(value or 0) ** power) for value, count in having.items()]
            yield Count(self.dataset, whole.size, terms=terms)

    def within(self, rows: list[int]) -> Iterator[Count]:
        for source, numbers in self.expressions.items():
            if " ".join(source.split()) in self.events:
                yield Count.of_events(self.dataset, rows, numbers, source)
            elif len(self.values[source]) == 2:
                for value in self.values[source]:
                    yield Count.of_rows(self.dataset, (row for row in rows if numbers[row] == value))
            else:
                whole = Count.of_rows(self.dataset, rows)
                is_scale = self.powers and 2 < len(self.values[source]) <= MOST_STEPS
                if is_scale and not whole.is_small():
                    yield from self.totals(source, whole)
                nonzero = Count.of_rows(self.dataset, (row for row in rows if numbers[row]))
                zeros = whole.less(nonzero)  # a scale's few are a secret, which no total tells
                if zeros.size and not (is_scale and zeros.is_small() and not nonzero.is_small()):
                    yield replace(nonzero, events=" ".join(source.split()))
