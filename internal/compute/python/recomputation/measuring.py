"""What every measure is given, and what it gives."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from . import observations
from .counts import Basis, Count, Disguises, basis_of_share
from .grid import Cell, Grid
from .groups import Groups
from .incidence import Population
from .membership import Group
from .tally import Sample, Tally
from .text import Json


@dataclass
class Measured:
    """What a measure gives for one figure."""

    cells: list[Cell]
    unknown: int = 0  # rows that are unknown to "among", "by" or the measure
    shares: bool = False  # each value is the percentage of its base that matches
    percent: bool = False  # the values are percentages, or differences of them
    points: bool = False  # the values are shown as such differences
    groups: list[str] = field(default_factory=list)  # that key the cells
    references: dict[str, str] = field(default_factory=dict)  # of a model: the member of each group that has no cell
    adds_up: bool = False  # it is an incidence of a number
    blanks: list[Count] = field(default_factory=list)  # the unknown rows of each layer, if min_count protects them


class Inputs(NamedTuple):
    """What a measure can draw on, besides the figure's definition."""

    groups: Groups
    sample: Sample
    cell_at: Callable[[str], tuple[Measured, Cell]]  # finds another figure and its cell, by the cell's address
    calculate: Callable[[str], Grid]
    population: Population | None  # of an incidence

    def tally(self, definition: Json) -> Tally:
        return Tally(definition, self.groups, self.sample)

    def protect(self, measured: Measured, bases: Iterable[Basis], blanks: Iterable[int]) -> None:
        """Give each of a figure's cells the counts behind it, and the figure those of its unknown rows."""
        unknown = Count.of_rows(self.groups.dataset, blanks)
        measured.blanks = [unknown]
        for cell, basis in zip(measured.cells, bases):
            cell.basis = basis
            for count in (basis.n, basis.of, *basis.tells):
                count.blanks = unknown

    def protect_matching(self, measured: Measured, tally: Tally, split: list[Group]) -> Measured:
        dataset, is_empty = self.groups.dataset, not all(group.keys for group in split)
        if dataset.min_count:
            tells = [bool(tally.standard) and not self.sample.weighted and not c.no_stratum for c in measured.cells]
            observers = observations.of_members(tally, split)
            bases = (basis_of_share(dataset, observe(), tell) for observe, tell in zip(observers, tells))
            blanks = tally.unknown_rows(lambda row: not is_empty and any(g.places[row].unknown for g in split))
            self.protect(measured, bases, blanks)
        return measured

    def protect_valued(
        self,
        measured: Measured,
        tally: Tally,
        is_unknown: Callable[[int], bool],
        added: Sequence[str] = (),
        powers: int = 0,
    ) -> Measured:
        """Added are the expressions of a statistic, which tells the totals of so many of their powers."""
        dataset = self.groups.dataset
        if dataset.min_count:
            numbers = {source: self.groups.interpreter.quantity(source) for source in added}
            disguises = Disguises(
                dataset, self.groups.definitions["figures"], {**numbers}, 0 if self.sample.weighted else powers
            )

            def basis(rows: list[int]) -> Basis:
                valued = [row for row in rows if not is_unknown(row)]
                return Basis(Count.of_rows(dataset, valued), Count.of_rows(dataset, rows), [*disguises.within(valued)])

            self.protect(measured, map(basis, tally.rows()), tally.unknown_rows(is_unknown))
        return measured

    def protect_unique(self, measured: Measured, tally: Tally, is_filled: Callable[[int], bool]) -> Measured:
        """A number of different values is that of the rows, if each has another, as with ids."""
        for cell, rows in zip(measured.cells, tally.rows() if self.groups.dataset.min_count else []):
            filled = Count.of_rows(self.groups.dataset, filter(is_filled, rows))
            if cell.basis and 0 < filled.size == cell.value:
                filled.blanks = cell.basis.n.blanks
                cell.basis.tells.append(filled)
        return measured


class Measure(NamedTuple):
    settings: tuple[str, ...]  # the fields of such a figure's definition
    compute: Callable[[Json, Inputs], Measured]


OF_ROWS = ("dataset", "among", "by", "decimals", "min_base")
OF_VALUES = (*OF_ROWS, "unit", "percent")
