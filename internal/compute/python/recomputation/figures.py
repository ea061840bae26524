"""A report's figures by name, each measured once. measures.py says how."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from .addresses import parse_address
from .calc import Calculator
from .design import simple_design, survey_design
from .grid import Cell, Grid
from .group_forms import distinct_values
from .groups import Groups
from .measures import MEASURES, Inputs, Measured, is_weighted
from .periods import Coverage, coverage
from .problem import Problem
from .released import Releases
from .syntax import parse
from .tally import Sample, base_of
from .text import Json, fold, quote


class Figures:
    def __init__(self, definitions: Json, groups: Groups, releases: Releases) -> None:
        self.figures = {fold(name): figure for name, figure in definitions["figures"].items()}
        self.groups = groups
        self.calculator = Calculator(self.grid, releases.cell, groups.interpreter.facts)
        self.measured: dict[str, Measured] = {}

    @cached_property
    def unweighted(self) -> Sample:
        return Sample(self.groups.dataset.counted, simple_design(self.groups.dataset), weighted=False)

    @cached_property
    def weighted(self) -> Sample:
        """A row of weight 0 is in the base of no weighted figure."""
        design = survey_design(self.groups.dataset, self.groups.interpreter)
        return Sample([weight > 0 for weight in design.weights], design, weighted=True)

    def measure(self, name: str) -> Measured:
        key = fold(name)
        if key not in self.figures:
            raise Problem(f"there is no figure {quote(name)}")
        if key not in self.measured:
            figure = self.figures[key]
            if figure["measure"] not in MEASURES:
                raise Problem(f"reports do not have the measure {quote(figure['measure'])}")
            self.measured[key] = self.compute(figure)
        return self.measured[key]

    def compute(self, figure: Json) -> Measured:
        """Measure a figure once for each column that a group of columns in "by" stands for, and gather the cells."""
        measure, definition = MEASURES[figure["measure"]], figure["definition"]
        sample = self.weighted if is_weighted(figure, self.groups.definitions) else self.unweighted
        names = [*definition.get("by", []), *definition.get("split", [])]
        layers = self.groups.layers(names)
        for name in names:
            unite_members(name, figure, layers, sample)
        parts = [measure.compute(definition, Inputs(layer, sample, self.cell_at, self.calculate)) for layer in layers]
        cells = [cell for part in parts for cell in part.cells]
        if len(parts) > 1:
            places = {key: place for place, key in enumerate(dict.fromkeys(cell.key[0] for cell in cells))}
            cells.sort(key=lambda cell: places[cell.key[0]])
        covers = coverage([layers[0].over_all_rows(name).periods for name in names])
        return replace(
            parts[0],
            cells=[with_min_base(with_coverage(cell, covers(cell.key)), figure) for cell in cells],
            unknown=sum(part.unknown for part in parts),
            percent=parts[0].shares or parts[0].points or bool(definition.get("percent")),
            groups=names or parts[0].groups,
        )

    def calculate(self, source: str) -> Grid:
        return self.calculator.evaluate(parse(source))

    def grid(self, name: str) -> Grid:
        measured = self.measure(name)
        return Grid.of_figure(measured.groups, measured.cells)

    def cell_at(self, address: str) -> tuple[Measured, Cell]:
        """Return the figure and the cell that an address names."""
        name, *keys = map(fold, parse_address(address))
        if name in self.figures:
            measured = self.measure(name)
            for cell in measured.cells:
                if [fold(key) for key in cell.key] == keys:
                    return measured, cell
        raise Problem(f"there is no cell {address}")


def unite_members(name: str, figure: Json, layers: list[Groups], sample: Sample) -> None:
    """Give a group of values the same members in every layer: those that occur in the base of any."""
    found = [(layer.over_all_rows(name).values, layer) for layer in layers]
    bases = [(values, base_of(figure["definition"], layer, sample)[1]) for values, layer in found if values]
    keys = distinct_values(layers[0].dataset, bases) if bases else []
    declared = figure.get("member_order", {}).get(name, keys)  # Python does not know months and bands in every language
    if sorted(declared) != sorted(keys):
        raise Problem(f"member_order does not list the members of {name}")
    for layer in layers:
        layer.keys[fold(name)] = declared


def with_coverage(cell: Cell, covered: Coverage) -> Cell:
    """Take the value from a cell whose days the data does not cover, and mark one that it covers in part."""
    if covered is Coverage.NONE:
        return Cell(
            cell.key, None, cell.n, cell.of, void=True, partial=True
        )  # partial passes on to a sum that lacks it
    return cell if covered is Coverage.ALL else replace(cell, partial=True)


def with_min_base(cell: Cell, figure: Json) -> Cell:
    """Take all that tells its value from a cell whose base is below min_base. A count may equal its base."""
    empty = cell.of == 0 and cell.value is None
    if empty or cell.of is None or cell.of >= figure["definition"].get("min_base", 0):
        return cell
    return Cell(
        cell.key, None, of=None if figure["measure"] == "count" else cell.of, partial=cell.partial, suppressed=True
    )
