"""A report's figures by name, each measured once. measures.py says how."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from .addresses import parse_address
from .calc import Calculator
from .definitions import pick
from .files import MAIN
from .grid import Cell, Grid
from .groups import Groups
from .hiding import Ledger
from .incidence import Population
from .kinds import Kinds, dimensions_of
from .measures import MEASURES, is_weighted
from .measuring import Inputs, Measured
from .naming import DEFAULT_OTHER, Names, name_values
from .pairs import with_letters
from .periods import Coverage, coverage
from .problem import NoColumn, Problem
from .released import Releases
from .sources import Source
from .syntax import parse
from .tally import Sample, Tally, base_of
from .text import Json, fold, quote
from .uses import denominator_of


class Figures:
    def __init__(self, definitions: Json, sources: dict[str, Source], releases: Releases) -> None:
        self.definitions = definitions
        self.figures = {fold(name): figure for name, figure in definitions["figures"].items()}
        self.sources = sources
        released = partial(releases.grid, [*definitions["groups"], *sources[MAIN].definitions["define"]])
        defined = {fold(name) for source in sources.values() for name in source.definitions["define"]}
        self.kinds = Kinds(definitions["groups"], defined, self.other_key)
        self.calculator = Calculator(self.grid, released, sources[MAIN].groups.interpreter.facts, self.kinds)
        self.measured: dict[str, Measured] = {}
        self.ledger = Ledger(definitions["withheld"])

    def measure_rows(self) -> None:
        """Measure the figures that are made from rows, since they decide which groups have a member other."""
        for name, figure in self.definitions["figures"].items():
            if not figure["definition"].keys() & {"calc", "cells"}:
                with suppress(Problem):  # which is met again, and reported, when the figure is asked for
                    self.measure(name)

    def other_key(self, group: str) -> str:
        is_merged = any(group in source.dataset.merged for source in self.sources.values())
        return str(self.definitions["groups"].get(group, {}).get("other", DEFAULT_OTHER if is_merged else ""))

    def measure(self, name: str) -> Measured:
        key = fold(name)
        if key not in self.figures:
            raise Problem(f"there is no figure {quote(name)}")
        if key not in self.measured:
            figure = self.figures[key]
            if figure["measure"] not in MEASURES:
                raise Problem(f"reports do not have the measure {quote(figure['measure'])}")
            self.measured[key] = self.compare(
                figure["definition"], self.ledger.hide(name, figure, self.compute(figure))
            )
        return self.measured[key]

    def compare(self, definition: Json, measured: Measured) -> Measured:
        """Add the letters. A hidden cell is in no pair, since that would tell its rank."""
        if "compare" not in definition:
            return measured
        along = self.kinds.compared(definition["by"])
        family_of = cache(partial(self.kinds.family, definition["by"][along]))
        return replace(measured, cells=with_letters(measured.cells, measured.shares, along, family_of))

    def compute(self, figure: Json) -> Measured:
        """Measure a figure once for each column that a group of columns in "by" stands for, and gather the cells."""
        measure, definition = MEASURES[figure["measure"]], figure["definition"]
        source = self.sources[definition.get("dataset", MAIN)]
        sample = source.weighted if is_weighted(figure, source.definitions) else source.unweighted
        names = [*definition.get("by", []), *definition.get("split", [])]
        layers, population = source.groups.layers(names), None
        if "population" in definition:
            population = self.population(figure, layers)
        else:
            unite_members(figure, layers, sample)
        inputs = (Inputs(layer, sample, self.cell_at, self.calculate, population) for layer in layers)
        parts = [measure.compute(definition, each) for each in inputs]
        cells = [cell for part in parts for cell in part.cells]
        if len(parts) > 1:
            members = Grid.of_figure([*map(str, range(len(definition["by"])))], cells).members.values()
            places = [{key: place for place, key in enumerate(keys)} for keys in members]
            cells.sort(key=lambda cell: [own[key] for own, key in zip(places, cell.key)])
        covers = coverage([layers[0].over_all_rows(name).periods for name in names])
        return replace(
            parts[0],
            cells=[with_min_base(with_coverage(cell, covers(cell.key)), figure) for cell in cells],
            unknown=sum(part.unknown for part in parts),
            percent=parts[0].shares or parts[0].points or bool(definition.get("percent")),
            groups=dimensions_of(definition) or parts[0].groups,
            blanks=[blanks for part in parts for blanks in part.blanks],
        )

    def population(self, figure: Json, layers: list[Groups]) -> Population:
        """Count the population of an incidence, and give the layers of its events the same members.

        It is repeated along a group of periods whose columns it lacks.
        """
        source = self.sources[figure["definition"]["population"]]
        definition, layer = denominator_of(figure["definition"], self.definitions["groups"]), source.groups.layer()
        for name in list(definition["by"]):
            try:
                layer.over_all_rows(name)
            except NoColumn:
                if self.definitions["groups"].get(name, {}).get("form") != "periods":
                    raise
                definition["by"].remove(name)
        unite_members({**figure, "definition": definition}, [layer], source.unweighted)
        for own in layers:
            own.keys = layer.keys
        return Population(source.dataset, Tally(definition, layer, source.unweighted), definition["by"])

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


def unite_members(figure: Json, layers: list[Groups], sample: Sample) -> None:
    """Give each group of values the same members in every layer: those that occur in the base of any."""
    definition = figure["definition"]
    shown = [name for field in ("by", "split", "association", "terms") for name in definition.get(field, [])]
    shown = [name for name in shown if fold(name) in layers[0].settings]
    shown += [part for name in shown for part in layers[0].settings[fold(name)].get("banner", [])]
    for name in [*shown, *pick(definition, "standardize").values()]:
        found = [(layer.over_all_rows(name).values, layer) for layer in layers]
        bases = [(values, base_of(definition, layer, sample)[1]) for values, layer in found if values]
        if not bases:
            continue
        names = name_values(name if name in shown else "", layers[0].settings[fold(name)], layers[0].dataset, bases)
        # Python does not know months and bands in every language.
        declared = figure.get("member_order", {}).get(name, names.keys)
        if sorted(declared) != sorted(names.keys):
            raise Problem(f"member_order does not list the members of {name}")
        for layer in layers:
            layer.keys[fold(name)] = Names(declared, names.other)


def with_coverage(cell: Cell, covered: Coverage) -> Cell:
    """Take the value from a cell whose days the data does not cover, and mark one that it covers in part."""
    if covered is Coverage.NONE:
        # partial passes on to a sum that lacks it
        return Cell(cell.key, None, cell.n, cell.of, void=True, partial=True, basis=cell.basis)
    return cell if covered is Coverage.ALL else replace(cell, partial=True)


def with_min_base(cell: Cell, figure: Json) -> Cell:
    """Take all that tells its value from a cell whose base is below min_base. A count may equal its base."""
    empty = cell.of == 0 and cell.value is None
    if empty or cell.of is None or cell.of >= figure["definition"].get("min_base", 0):
        return cell
    of = None if figure["measure"] == "count" else cell.of
    return Cell(cell.key, None, of=of, partial=cell.partial, suppressed="min_base", basis=cell.basis)
