"""The measures that a figure can have, and the arithmetic of each. MEASURES, at the end, lists them by name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple, Optional

from . import observations
from .decimals import Number
from .grid import Cell, Grid, derived
from .groups import CONDITION_KEYS, Groups
from .intervals import difference_bounds, mean_bounds, share_bounds
from .membership import Group, Place, overlapping
from .problem import Problem
from .readings import answers_in
from .statistics import pearson, quantile, weighted_quantile, wilson
from .tally import Sample, Tally
from .text import Json
from .values import A, as_spellings, compared_by, convert, separator_of


@dataclass
class Measured:
    """What a measure gives for one figure."""

    cells: list[Cell]
    unknown: int = 0  # rows that are unknown to "among", "by" or the measure
    shares: bool = False  # each value is the percentage of its base that matches
    percent: bool = False  # the values are percentages, or differences of them
    points: bool = False  # the values are shown as such differences
    groups: list[str] = field(default_factory=list)  # that key the cells


class Inputs(NamedTuple):
    """What a measure can draw on, besides the figure's definition."""

    groups: Groups
    sample: Sample
    cell_at: Callable[[str], tuple[Measured, Cell]]  # finds another figure and its cell, by the cell's address
    calculate: Callable[[str], Grid]

    def tally(self, definition: Json) -> Tally:
        return Tally(definition, self.groups, self.sample)


class Measure(NamedTuple):
    settings: tuple[str, ...]  # the fields of such a figure's definition
    compute: Callable[[Json, Inputs], Measured]


OF_ROWS = ("among", "by", "decimals", "min_base")
OF_VALUES = (*OF_ROWS, "unit", "percent")


# Measures that count rows


def by_condition(definition: Json, groups: Groups, base: list[bool]) -> list[Group]:
    """Return the rows that meet the figure's condition, as a split into one member."""
    return [Group([""], overlapping([groups.interpreter.condition(definition["expression"])]))]


def by_groups(definition: Json, groups: Groups, base: list[bool]) -> list[Group]:
    split = []
    for name in definition["split"]:
        group = groups.over_base(name, base)
        if groups.is_definition(name) and definition.get("blanks") == "no":
            group = Group(group.keys, convert(group.places, unknown_as_no))
        split.append(group)
    return split


def count(definition: Json, inputs: Inputs) -> Measured:
    tally = inputs.tally(definition)
    counts, unknown = tally.count(by_condition(definition, inputs.groups, tally.base))
    return Measured([Cell(c.by_keys, c.n, c.n, c.of) for c in counts], unknown)


def shares(divide: Callable[[Json, Groups, list[bool]], list[Group]], setting: str) -> Measure:
    """Make a measure that gives the percentage of each base in each member of some groups."""

    def compute(definition: Json, inputs: Inputs) -> Measured:
        def prepare() -> tuple[Tally, list[Group]]:
            tally = inputs.tally(definition)
            return tally, divide(definition, inputs.groups, tally.base)

        weighted, interval = inputs.sample.weighted, definition.get("interval")
        tally, split = prepare()
        counts, unknown = tally.count(split)
        weights = tally.weighted().count(split)[0] if weighted else counts
        cells = []
        for rows, weight in zip(counts, weights):
            keys = rows.by_keys + rows.split_keys if setting == "split" else rows.by_keys
            value = Fraction(100 * weight.n, weight.of) if rows.of else None
            bounds = wilson(value, rows.of) if value is not None and interval and not weighted else None
            cells.append(Cell(keys, value, rows.n, rows.of, bounds))
        # The rows are found again on demand, so that a figure keeps none of them in memory.
        bounds_of = share_bounds if interval and weighted else None
        observations.attach(cells, lambda: observations.of_members(*prepare()), bounds_of)
        return Measured(cells, unknown, shares=True)

    return Measure((setting, *OF_ROWS, "blanks", "interval", "percent", "weighted"), compute)


def unknown_as_no(place: Place) -> Place:
    """Put a row that is unknown to a condition into the member "no". The figure still reports it as unknown."""
    return Place(frozenset([CONDITION_KEYS.index("no")]), place.unknown) if place.unknown else place


def size(definition: Json, inputs: Inputs) -> Measured:
    """Count a group's members. If they depend on the base, count those that hold a row of it."""
    tally = inputs.tally(definition)
    group = inputs.groups.over_all_rows(definition["group"])
    bases, unknown = tally.collect(group.places, lambda _: False)
    cells = []
    for keys, places in bases:
        members = len(frozenset().union(*(place.inside for place in places)) if group.values else group.keys)
        cells.append(Cell(keys, members))
    return Measured(cells, unknown)


# Statistics of a number

Frequencies = dict[Number, int]  # how often each value occurs, or its weight in units of 1/scale; never empty
Summary = Callable[[dict[Any, int], Json, Sample], Optional[Number]]  # of such values, or of pairs


def of_known(
    values: Sequence[A], definition: Json, inputs: Inputs, is_unknown: Callable[[A], bool], summarise: Summary
) -> Measured:
    """Sum up the known values of each base, given one for each row."""
    tally = inputs.tally(definition)
    bases, unknown = tally.collect(values, is_unknown)
    weighed = tally.weighted().collect(values, is_unknown)[0] if inputs.sample.weighted else bases
    cells = []
    for (keys, base), (_, weights) in zip(bases, weighed):
        known = {value: weight for value, weight in weights.items() if not is_unknown(value)}
        summary = summarise(known, definition, inputs.sample) if known else None
        cells.append(Cell(keys, summary, sum(base[value] for value in known), sum(base.values())))
    return Measured(cells, unknown)


def statistic(summarise: Summary, *settings: str) -> Measure:
    """Make a measure that is made from the known values of an expression in each base."""

    def compute(definition: Json, inputs: Inputs) -> Measured:
        def numbers() -> list[Number | None]:
            return inputs.groups.interpreter.quantity(definition["expression"])

        measured = of_known(numbers(), definition, inputs, lambda number: number is None, summarise)
        if "interval" in settings:
            bounds = mean_bounds if definition.get("interval") else None
            observations.attach(
                measured.cells, lambda: observations.of_numbers(inputs.tally(definition), numbers()), bounds
            )
        return measured

    return Measure(("expression", *OF_VALUES, *settings), compute)


def total(values: Frequencies, definition: Json, sample: Sample) -> Number:
    return Fraction(sum(value * times for value, times in values.items()), sample.design.scale)


def mean(values: Frequencies, definition: Json, sample: Sample) -> Number:
    return Fraction(sum(value * times for value, times in values.items()), sum(values.values()))


def percentile(values: Frequencies, definition: Json, sample: Sample) -> Number:
    """Without "at", this is the median."""
    part = Fraction(definition.get("at", 50)) / 100
    return weighted_quantile(values, part) if sample.weighted else quantile(values, part)


def distinct(definition: Json, inputs: Inputs) -> Measured:
    table, value = inputs.groups.dataset.table, inputs.groups.interpreter.value(definition["expression"])
    bases, unknown = inputs.tally(definition).collect(as_spellings(table, value), lambda text: not text)
    separator, form, cells = separator_of(table, value), compared_by(table, value), []
    for keys, base in bases:
        different = {form(answer) for text in base for answer in answers_in(text, separator, form)}
        cells.append(Cell(keys, len(different), sum(base.values()) - base[""], sum(base.values())))
    return Measured(cells, unknown)


# Statistics of two numbers

Pairs = dict[tuple[Number, Number], int]  # like Frequencies


def paired(summarise: Summary, *settings: str) -> Measure:
    """Make a measure that is made from the rows of each base in which two expressions are both known."""

    def compute(definition: Json, inputs: Inputs) -> Measured:
        pairs = list(zip(*map(inputs.groups.interpreter.quantity, definition["expressions"])))
        return of_known(pairs, definition, inputs, lambda pair: None in pair, summarise)

    return Measure(("expressions", *OF_VALUES, "weighted", *settings), compute)


def rate(pairs: Pairs, definition: Json, sample: Sample) -> Number | None:
    above, below = (sum(pair[side] * times for pair, times in pairs.items()) for side in (0, 1))
    return Fraction(above, below) * Fraction(definition.get("per", 1)) if below else None


# Measures of other figures


def difference(definition: Json, inputs: Inputs) -> Measured:
    (figure, x), (_, y) = map(inputs.cell_at, definition["cells"])
    value = None if x.value is None or y.value is None else x.value - y.value
    cell = of_two(value, x, y)
    if definition.get("interval") and value is not None:
        if not x.observe or not y.observe:
            raise Problem("only a difference of shares or means has an interval")
        cell.interval = difference_bounds(x.observe(), y.observe())
    return Measured([cell], points=figure.percent and not definition.get("percent"))


def ratio(definition: Json, inputs: Inputs) -> Measured:
    (_, x), (_, y) = map(inputs.cell_at, definition["cells"])
    return Measured([of_two(None if x.value is None or not y.value else Fraction(x.value, y.value), x, y)])


def of_two(value: Number | None, x: Cell, y: Cell) -> Cell:
    return replace(derived(value, x, y), void=False)


def calc(definition: Json, inputs: Inputs) -> Measured:
    grid = inputs.calculate(definition["calc"])
    cells = [replace(derived(cell.value, cell), key=cell.key) for cell in grid.cells.values()]
    return Measured(cells, groups=list(grid.members))


MEASURES = {
    "count": Measure(("expression", *OF_ROWS, "blanks", "unit"), count),
    "share": shares(by_condition, "expression"),
    "split": shares(by_groups, "split"),
    "size": Measure(("group", "among", "by", "decimals", "unit", "percent"), size),
    "sum": statistic(total, "weighted"),
    "mean": statistic(mean, "weighted", "interval"),
    "median": statistic(percentile, "weighted"),
    "percentile": statistic(percentile, "weighted", "at"),
    "min": statistic(lambda values, *_: min(values)),
    "max": statistic(lambda values, *_: max(values)),
    "distinct": Measure(("expression", *OF_VALUES), distinct),
    "rate": paired(rate, "per"),
    "correlation": paired(lambda pairs, *_: pearson(pairs)),
    "difference": Measure(("cells", "decimals", "interval", "unit", "percent"), difference),
    "ratio": Measure(("cells", "decimals", "unit", "percent"), ratio),
    "calc": Measure(("calc", "decimals", "unit", "percent"), calc),
}


def is_weighted(figure: Json, definitions: Json) -> bool:
    """Tell whether the survey's weights apply to a figure's own rows."""
    measure = MEASURES.get(figure["measure"])
    weighs = measure is not None and "weighted" in measure.settings
    return weighs and "survey" in definitions["dataset"] and figure["definition"].get("weighted", True)
