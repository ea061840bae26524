"""The measures that a figure can have, and the arithmetic of each. MEASURES, at the end, lists them by name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from .decimals import Number
from .grid import Cell, Grid
from .groups import CONDITION_KEYS, Groups
from .membership import Group, Place, overlapping
from .readings import answers_in
from .statistics import mean_bounds, pearson, wilson
from .tally import Count, Tally
from .text import Json, fold
from .values import as_spellings, convert, separator_of


@dataclass
class Measured:
    """What a measure gives for one figure."""

    cells: list[Cell]
    unknown: int = 0  # rows that are unknown to "among", "by" or the measure
    shares: bool = False  # each value is n as a percentage of "of"
    percent: bool = False  # the values are percentages, or differences of them
    points: bool = False  # the values are shown as such differences
    groups: list[str] = field(default_factory=list)  # that key the cells


class Inputs(NamedTuple):
    """What a measure can draw on, besides the figure's definition."""

    groups: Groups
    cell_at: Callable[[str], tuple[Measured, Cell]]  # finds another figure and its cell, by the cell's address
    calculate: Callable[[str], Grid]


class Measure(NamedTuple):
    settings: tuple[str, ...]  # the fields of such a figure's definition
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
    return Measured([percentage(definition, c.by_keys, c.n, c.of) for c in counts], unknown, shares=True)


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
    return Measured(cells, unknown, shares=True)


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
        members = len(frozenset().union(*(place.inside for place in places)) if group.values else group.keys)
        cells.append(Cell(keys, members))
    return Measured(cells, unknown)


# Statistics of a number

Frequencies = dict[Number, int]  # how often each value occurs; never empty


OF_VALUES = ("among", "by", "decimals", "unit", "percent")


def statistic(summarise: Callable[[Frequencies, Json], Number], *settings: str) -> Measure:
    """Make a measure that is made from the known values of an expression in each base."""

    def compute(definition: Json, inputs: Inputs) -> Measured:
        tally = Tally(definition, inputs.groups)
        numbers = inputs.groups.interpreter.quantity(definition["expression"])
        bases, unknown = tally.collect(numbers, lambda number: number is None)
        sampled, cells = sum(tally.weights), []
        for keys, base in bases:
            known = {number: times for number, times in base.items() if number is not None}
            value = summarise(known, definition) if known else None
            interval = mean_bounds(known, sampled) if definition.get("interval") else None
            cells.append(Cell(keys, value, sum(known.values()), sum(base.values()), interval))
        return Measured(cells, unknown)

    return Measure(("expression", *OF_VALUES, *settings), compute)


def total(values: Frequencies, definition: Json) -> Number:
    return sum(value * times for value, times in values.items())


def mean(values: Frequencies, definition: Json) -> Number:
    return Fraction(total(values, definition), sum(values.values()))


def percentile(values: Frequencies, definition: Json) -> Number:
    """Interpolate between the two values around a position in their order. Without "at", this is the median."""
    last = sum(values.values()) - 1
    below, part = divmod(Fraction(definition.get("at", 50)) / 100 * last, 1)
    around, passed = [], 0
    for value in sorted(values):
        ranks = range(passed, passed + values[value])
        around += [value for rank in (below, min(below + 1, last)) if rank in ranks]
        passed = ranks.stop
    return around[0] + (around[1] - around[0]) * part


def distinct(definition: Json, inputs: Inputs) -> Measured:
    table, value = inputs.groups.dataset.table, inputs.groups.interpreter.value(definition["expression"])
    bases, unknown = Tally(definition, inputs.groups).collect(as_spellings(table, value), lambda text: not text)
    separator, cells = separator_of(table, value), []
    for keys, base in bases:
        different = {fold(answer) for text in base for answer in answers_in(text, separator)}
        cells.append(Cell(keys, len(different), sum(base.values()) - base[""], sum(base.values())))
    return Measured(cells, unknown)


# Statistics of two numbers

Pairs = dict[tuple[Number, Number], int]  # how often each pair occurs; never empty


def paired(summarise: Callable[[Pairs, Json], Number | None], *settings: str) -> Measure:
    """Make a measure that is made from the rows of each base in which two expressions are both known."""

    def compute(definition: Json, inputs: Inputs) -> Measured:
        xs, ys = map(inputs.groups.interpreter.quantity, definition["expressions"])
        bases, unknown = Tally(definition, inputs.groups).collect(zip(xs, ys), lambda pair: None in pair)
        cells = []
        for keys, base in bases:
            known = {(x, y): times for (x, y), times in base.items() if x is not None and y is not None}
            value = summarise(known, definition) if known else None
            cells.append(Cell(keys, value, sum(known.values()), sum(base.values())))
        return Measured(cells, unknown)

    return Measure(("expressions", *OF_VALUES, *settings), compute)


def rate(pairs: Pairs, definition: Json) -> Number | None:
    above, below = (sum(pair[side] * times for pair, times in pairs.items()) for side in (0, 1))
    return Fraction(above, below) * Fraction(definition.get("per", 1)) if below else None


# Measures of other figures


def difference(definition: Json, inputs: Inputs) -> Measured:
    (figure, x), (_, y) = map(inputs.cell_at, definition["cells"])
    value = None if x.value is None or y.value is None else x.value - y.value
    return Measured([of_two(value, x, y)], points=figure.percent and not definition.get("percent"))


def ratio(definition: Json, inputs: Inputs) -> Measured:
    (_, x), (_, y) = map(inputs.cell_at, definition["cells"])
    return Measured([of_two(None if x.value is None or not y.value else Fraction(x.value, y.value), x, y)])


def of_two(value: Number | None, x: Cell, y: Cell) -> Cell:
    return Cell([], value, partial=x.partial or y.partial)


def calc(definition: Json, inputs: Inputs) -> Measured:
    grid = inputs.calculate(definition["calc"])
    cells = [Cell(cell.key, cell.value, partial=cell.partial, void=cell.void) for cell in grid.cells.values()]
    return Measured(cells, groups=list(grid.members))


MEASURES = {
    "count": Measure(("expression", "among", "by", "blanks", "decimals", "unit"), count),
    "share": Measure(("expression", "among", "by", "blanks", "decimals", "interval", "percent"), share),
    "split": Measure(("split", "among", "by", "blanks", "decimals", "interval", "percent"), split),
    "size": Measure(("group", *OF_VALUES), size),
    "sum": statistic(total),
    "mean": statistic(mean, "interval"),
    "median": statistic(percentile),
    "percentile": statistic(percentile, "at"),
    "min": statistic(lambda values, _: min(values)),
    "max": statistic(lambda values, _: max(values)),
    "distinct": Measure(("expression", *OF_VALUES), distinct),
    "rate": paired(rate, "per"),
    "correlation": paired(lambda pairs, _: pearson(pairs)),
    "difference": Measure(("cells", "decimals", "unit", "percent"), difference),
    "ratio": Measure(("cells", "decimals", "unit", "percent"), ratio),
    "calc": Measure(("calc", "decimals", "unit", "percent"), calc),
}
