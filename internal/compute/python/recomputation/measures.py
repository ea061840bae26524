"""The measures that a figure can have, and the arithmetic of each. MEASURES, at the end, lists them by name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Optional

from . import observations
from .decimals import Number
from .grid import Cell, derived
from .groups import CONDITION_KEYS, Groups
from .intervals import Observed, mean_bounds, share_bounds, test_difference
from .measuring import OF_ROWS, OF_VALUES, Inputs, Measure, Measured
from .membership import Group, Place, overlapping
from .models import ASSOCIATION, model
from .problem import Problem
from .readings import answers_in
from .statistics import deviation, pearson, quantile, weighted_quantile, wilson
from .tally import Sample, Tally, events_of
from .text import Json
from .values import A, as_spellings, compared_by, convert, separator_of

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
    split = by_condition(definition, inputs.groups, tally.base)
    counts, unknown = tally.count(split)
    return inputs.protect_matching(Measured([Cell(c.by_keys, c.n, c.n, c.of) for c in counts], unknown), tally, split)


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
        bounds_of = share_bounds if interval and (weighted or tally.standard) else None
        if tally.standard:
            observations.standardize(cells, lambda: observations.of_members(tally, split))
        observations.attach(cells, lambda: observations.of_members(*prepare()), bounds_of, "compare" in definition)
        return inputs.protect_matching(Measured(cells, unknown, shares=True), tally, split)

    return Measure((setting, *OF_ROWS, "blanks", "interval", "percent", "weighted", "standardize", "compare"), compute)


def unknown_as_no(place: Place) -> Place:
    """Put a row that is unknown to a condition into the member "no". The figure still reports it as unknown."""
    return Place(frozenset([CONDITION_KEYS.index("no")]), place.unknown) if place.unknown else place


def size(definition: Json, inputs: Inputs) -> Measured:
    """Count a group's members. If they depend on the base, count those that hold a row of it."""
    tally = inputs.tally(definition)
    group = inputs.groups.over_all_rows(definition["group"]).without_nets()
    bases, unknown = tally.collect(group.places, lambda _: False)
    cells = []
    for keys, places in bases:
        members = len(frozenset().union(*(place.inside for place in places)) if group.values else group.keys)
        cells.append(Cell(keys, members))
    measured = inputs.protect_valued(Measured(cells, unknown), tally, lambda _: False)
    if not group.values or "other" in inputs.groups.definitions["groups"][definition["group"]]:
        return measured
    return inputs.protect_unique(measured, tally, lambda row: bool(group.places[row].inside))


# Statistics of a number

Frequencies = dict[Number, int]  # how often each value occurs, or its weight in units of 1/scale; never empty
Summary = Callable[[dict[Any, int], Json, Sample, int], Optional[Number]]  # of such values or pairs, in so many rows


def of_known(
    values: Sequence[A],
    definition: Json,
    inputs: Inputs,
    is_unknown: Callable[[A], bool],
    summarise: Summary,
    powers: int,
) -> Measured:
    """Sum up the known values of each base, given one for each row. For powers, see protect_valued."""
    tally = inputs.tally(definition)
    bases, unknown = tally.collect(values, is_unknown)
    weighed = tally.weighted().collect(values, is_unknown)[0] if inputs.sample.weighted else bases
    cells = []
    for (keys, base), (_, weights) in zip(bases, weighed):
        known = {value: weight for value, weight in weights.items() if not is_unknown(value)}
        n = sum(base[value] for value in known)
        summary = summarise(known, definition, inputs.sample, n) if known else None
        cells.append(Cell(keys, summary, n, sum(base.values())))
    added = definition.get("expressions", [definition.get("expression")])
    powers += "interval" in definition and "standardize" not in definition
    return inputs.protect_valued(Measured(cells, unknown), tally, lambda row: is_unknown(values[row]), added, powers)


def statistic(summarise: Summary, *settings: str, powers: int = 0) -> Measure:
    """Make a measure that is made from the known values of an expression in each base."""

    def compute(definition: Json, inputs: Inputs) -> Measured:
        def numbers() -> list[Number | None]:
            return inputs.groups.interpreter.quantity(definition["expression"])

        measured = of_known(numbers(), definition, inputs, lambda number: number is None, summarise, powers)

        def observer() -> Iterator[Callable[[], Observed]]:
            return observations.of_numbers(inputs.tally(definition), numbers())

        if "standardize" in definition:
            observations.standardize(measured.cells, observer)
        if "interval" in settings:
            observations.attach(
                measured.cells, observer, mean_bounds if definition.get("interval") else None, "compare" in definition
            )
        return measured

    return Measure(("expression", *OF_VALUES, *settings), compute)


def total(values: Frequencies, definition: Json, sample: Sample, n: int) -> Number:
    return Fraction(sum(value * times for value, times in values.items()), sample.design.scale)


def mean(values: Frequencies, definition: Json, sample: Sample, n: int) -> Number:
    return Fraction(sum(value * times for value, times in values.items()), sum(values.values()))


def percentile(values: Frequencies, definition: Json, sample: Sample, n: int) -> Number:
    """Without "at", this is the median."""
    part = Fraction(definition.get("at", 50)) / 100
    return weighted_quantile(values, part) if sample.weighted else quantile(values, part)


def distinct(definition: Json, inputs: Inputs) -> Measured:
    table, value = inputs.groups.dataset.table, inputs.groups.interpreter.value(definition["expression"])
    tally, texts = inputs.tally(definition), as_spellings(table, value)
    bases, unknown = tally.collect(texts, lambda text: not text)
    separator, form, cells = separator_of(table, value), compared_by(table, value), []
    for keys, base in bases:
        different = {form(answer) for text in base for answer in answers_in(text, separator, form)}
        cells.append(Cell(keys, len(different), sum(base.values()) - base[""], sum(base.values())))
    measured = inputs.protect_valued(Measured(cells, unknown), tally, lambda row: not texts[row])
    return inputs.protect_unique(measured, tally, lambda row: bool(texts[row]))


def incidence(definition: Json, inputs: Inputs) -> Measured:
    if not inputs.population:
        raise Problem("an incidence needs a population")
    tally, (numbers, adds_up) = inputs.tally(definition), events_of(definition, inputs.groups)
    cells = list(inputs.population.divide(definition, tally, inputs.groups.dataset, numbers, adds_up))
    blanks = tally.unknown_rows(lambda row: numbers[row] is None)
    measured = Measured(cells, sum(tally.weights[row] for row in blanks), adds_up=adds_up)
    inputs.protect(measured, [cell.basis for cell in cells if cell.basis], blanks)
    return measured


# Statistics of two numbers

Pairs = dict[tuple[Number, Number], int]  # like Frequencies


def paired(summarise: Summary, *settings: str, powers: int) -> Measure:
    """Make a measure that is made from the rows of each base in which two expressions are both known."""

    def compute(definition: Json, inputs: Inputs) -> Measured:
        pairs = list(zip(*map(inputs.groups.interpreter.quantity, definition["expressions"])))
        return of_known(pairs, definition, inputs, lambda pair: None in pair, summarise, powers)

    return Measure(("expressions", *OF_VALUES, "weighted", *settings), compute)


def rate(pairs: Pairs, definition: Json, sample: Sample, n: int) -> Number | None:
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
        cell.interval, cell.p = test_difference(x.observe(), y.observe())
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
    "size": Measure(("group", "dataset", "among", "by", "decimals", "unit", "percent"), size),
    "sum": statistic(total, "weighted", powers=1),
    "mean": statistic(mean, "weighted", "interval", "standardize", "compare", powers=1),
    "sd": statistic(lambda values, definition, sample, n: deviation(values, n), "weighted", powers=2),
    "median": statistic(percentile, "weighted"),
    "percentile": statistic(percentile, "weighted", "at"),
    "min": statistic(lambda values, *_: min(values)),
    "max": statistic(lambda values, *_: max(values)),
    "distinct": Measure(("expression", *OF_VALUES), distinct),
    "rate": paired(rate, "per", powers=1),
    "incidence": Measure(
        ("expression", *OF_VALUES, "blanks", "interval", "per", "population", "standardize"), incidence
    ),
    "correlation": paired(lambda pairs, *_: pearson(pairs), powers=2),
    "association": ASSOCIATION,
    "linear": model("linear", "unit"),
    "logistic": model("logistic"),
    "poisson": model("poisson", "exposure"),
    "difference": Measure(("cells", "decimals", "interval", "unit", "percent"), difference),
    "ratio": Measure(("cells", "decimals", "unit", "percent"), ratio),
    "calc": Measure(("calc", "decimals", "unit", "percent"), calc),
}


def is_weighted(figure: Json, definitions: Json) -> bool:
    """Tell whether the survey's weights apply to a figure's own rows."""
    measure = MEASURES.get(figure["measure"])
    weighs = measure is not None and "weighted" in measure.settings
    return weighs and "survey" in definitions["dataset"] and figure["definition"].get("weighted", True)
