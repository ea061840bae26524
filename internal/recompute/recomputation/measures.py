"""The measures that a figure can have, and the arithmetic of each. MEASURES, at the end, lists them by name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .decimals import Number
from .groups import CONDITION_KEYS, Groups
from .intervals import wilson
from .membership import Group, Place, overlapping
from .tally import Count, Tally
from .text import Json
from .values import convert


@dataclass
class Cell:
    """One number of a figure, not yet rounded. The value is None where there is nothing to measure."""

    key: list[str]
    value: Number | None
    n: int | None = None
    of: int | None = None
    interval: tuple[Number, Number] | None = None


@dataclass
class Measured:
    """What a measure gives for one figure."""

    cells: list[Cell]
    unknown: int = 0  # rows that are unknown to "among", "by" or the measure
    percent: bool = False  # the values are percentages
    points: bool = False  # the values are differences of percentages


class Inputs(NamedTuple):
    """What a measure can draw on, besides the figure's definition."""

    groups: Groups
    cell_at: Callable[[str], tuple[Measured, Cell]]  # finds another figure and its cell, by the cell's address


class Measure(NamedTuple):
    settings: tuple[str, ...]  # the fields of such a figure's definition, in the order of metrics.json
    compute: Callable[[Json, Inputs], Measured]


# Measures that count rows


def count_matching(definition: Json, groups: Groups) -> tuple[list[Count], int]:
    """Count the rows that meet the figure's condition, as a split into one member."""
    tally = Tally(definition, groups)
    return tally.count([Group([""], overlapping([groups.interpreter.condition(definition["expression"])]))])


def percentage(definition: Json, key: list[str], n: int, of: int) -> Cell:
    if not of:
        return Cell(key, None, n, of)
    return Cell(key, Fraction(100 * n, of), n, of, wilson(n, of) if definition.get("interval") else None)


def count(definition: Json, inputs: Inputs) -> Measured:
    counts, unknown = count_matching(definition, inputs.groups)
    return Measured([Cell(c.by_keys, c.n, c.n, c.of) for c in counts], unknown)


def share(definition: Json, inputs: Inputs) -> Measured:
    counts, unknown = count_matching(definition, inputs.groups)
    return Measured([percentage(definition, c.by_keys, c.n, c.of) for c in counts], unknown, percent=True)


def split(definition: Json, inputs: Inputs) -> Measured:
    tally = Tally(definition, inputs.groups)
    groups = []
    for name in definition["split"]:
        group = inputs.groups.over_base(name, tally.base)
        if inputs.groups.is_definition(name) and definition.get("blanks") == "no":
            group = Group(group.keys, convert(group.places, unknown_as_no))
        groups.append(group)
    counts, unknown = tally.count(groups)
    cells = [percentage(definition, c.by_keys + c.split_keys, c.n, c.of) for c in counts]
    return Measured(cells, unknown, percent=True)


def unknown_as_no(place: Place) -> Place:
    """Put a row that is unknown to a condition into the member "no". The figure still reports it as unknown."""
    return Place(frozenset([CONDITION_KEYS.index("no")]), place.unknown) if place.unknown else place


def size(definition: Json, inputs: Inputs) -> Measured:
    """Count a group's members. If they depend on the base, count those that hold a row of it."""
    tally = Tally(definition, inputs.groups)
    group = inputs.groups.over_all_rows(definition["group"])
    bases, unknown = tally.collect(group.places, lambda _: False)
    cells = []
    for keys, places in bases:
        members = sum(1 for place in places if place.inside) if group.for_base else len(group.keys)
        cells.append(Cell(keys, members))
    return Measured(cells, unknown)


# Statistics of a number

Frequencies = dict[Number, int]  # how often each value occurs; never empty


def statistic(summarise: Callable[[Frequencies], Number]) -> Measure:
    """Make a measure that is made from the known values of an expression in each base."""

    def compute(definition: Json, inputs: Inputs) -> Measured:
        tally = Tally(definition, inputs.groups)
        numbers = inputs.groups.interpreter.quantity(definition["expression"])
        bases, unknown = tally.collect(numbers, lambda number: number is None)
        cells = []
        for keys, base in bases:
            known = {number: times for number, times in base.items() if number is not None}
            cells.append(Cell(keys, summarise(known) if known else None, sum(known.values()), sum(base.values())))
        return Measured(cells, unknown)

    return Measure(("expression", "among", "by", "decimals", "unit"), compute)


def total(values: Frequencies) -> Number:
    return sum(value * times for value, times in values.items())


def mean(values: Frequencies) -> Number:
    return Fraction(total(values), sum(values.values()))


def median(values: Frequencies) -> Number:
    """Average the two middle values, which are the same one if their number is odd."""
    n = sum(values.values())
    middle, passed = [], 0
    for value in sorted(values):
        ranks = range(passed, passed + values[value])
        middle += [value for rank in ((n - 1) // 2, n // 2) if rank in ranks]
        passed = ranks.stop
    return Fraction(sum(middle), 2)


# Measures of two cells of other figures


def difference(definition: Json, inputs: Inputs) -> Measured:
    (figure, x), (_, y) = map(inputs.cell_at, definition["cells"])
    value = None if x.value is None or y.value is None else x.value - y.value
    return Measured([Cell([], value)], points=figure.percent or figure.points)


def ratio(definition: Json, inputs: Inputs) -> Measured:
    (_, x), (_, y) = map(inputs.cell_at, definition["cells"])
    value = None if x.value is None or not y.value else Fraction(x.value, y.value)
    return Measured([Cell([], value)])


MEASURES = {
    "count": Measure(("expression", "among", "by", "blanks", "decimals", "unit"), count),
    "share": Measure(("expression", "among", "by", "blanks", "decimals", "interval"), share),
    "split": Measure(("split", "among", "by", "blanks", "decimals", "interval"), split),
    "size": Measure(("group", "among", "by", "decimals", "unit"), size),
    "sum": statistic(total),
    "mean": statistic(mean),
    "median": statistic(median),
    "min": statistic(min),
    "max": statistic(max),
    "difference": Measure(("cells", "decimals", "unit"), difference),
    "ratio": Measure(("cells", "decimals", "unit"), ratio),
}
