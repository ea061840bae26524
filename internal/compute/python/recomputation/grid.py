"""Cells, and the grids that calc and claims combine: a cell for each choice of one member from every group."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from .counts import Basis
from .decimals import Number
from .intervals import Observed
from .problem import Problem
from .text import fold, quote


@dataclass
class Cell:
    """One number of a figure, not yet rounded. The value is None where there is nothing to measure."""

    key: list[str]
    value: Any  # in a claim, it may also be a key or a truth
    n: int | None = None
    of: int | None = None
    interval: tuple[Number, Number] | None = None
    p: Number | None = None
    degrees: Sequence[Number] = ()  # of an association
    untested: bool = False  # it is an association whose table is too empty
    above: list[str] | None = None  # the members whose cells it exceeds, if the figure has "compare"
    partial: bool = False  # the data covers only some of its days
    void: bool = False  # it does not exist: the predecessor of a first member, or a period outside the data
    # The rule, "min_base" or "min_count", that took its value or, if it has one, that of a cell which it would take in.
    suppressed: str = ""
    no_stratum: bool = False  # a member of its standard has no rows
    basis: Basis | None = None  # the counts behind it, if min_count protects them
    observe: Callable[[], Observed] | None = None  # finds the rows of a share or a mean


def derived(value: object, *sources: Cell) -> Cell:
    """Return a cell that carries the marks of those that it is made from."""
    void = value is None and any(cell.void for cell in sources)
    suppressed = max((cell.suppressed for cell in sources), default="")
    return Cell([], value, partial=any(cell.partial for cell in sources), void=void, suppressed=suppressed)


@dataclass
class Grid:
    members: dict[str, list[str]]  # the keys of each group, by its name
    cells: dict[tuple[str, ...], Cell]  # by their folded keys

    @staticmethod
    def of_figure(groups: list[str], cells: list[Cell]) -> Grid:
        members = {group: list(dict.fromkeys(cell.key[d] for cell in cells)) for d, group in enumerate(groups)}
        return Grid(members, {tuple(map(fold, cell.key)): cell for cell in cells})

    @staticmethod
    def make(members: dict[str, list[str]], cell: Callable[[dict[str, str]], Cell]) -> Grid:
        """Make a grid, given the cell for a key in each group."""
        choices = product(*members.values())
        return Grid(members, {tuple(map(fold, c)): replace(cell(dict(zip(members, c))), key=list(c)) for c in choices})

    def at(self, keys: dict[str, str]) -> Cell:
        """Find the cell with these keys, some of which may be of groups that the grid lacks. It may be a null."""
        return self.cells.get(tuple(fold(keys[group]) for group in self.members)) or Cell([], None)

    def along(self, group: str, keys: dict[str, str]) -> Iterator[Cell]:
        return (self.at({**keys, group: key}) for key in self.members[group])

    def group(self, name: str) -> str:
        for group in self.members:
            if fold(group) == fold(name):
                return group
        raise Problem(f"the figure has no group {quote(name)}")

    def without(self, group: str) -> dict[str, list[str]]:
        return {name: keys for name, keys in self.members.items() if name != group}

    def each(self, function: Callable[[Cell], Cell]) -> Grid:
        return Grid.make(self.members, lambda keys: function(self.at(keys)))


def single(cell: Cell) -> Grid:
    return Grid({}, {(): replace(cell, key=[])})


def combine(x: Grid, y: Grid, function: Callable[[Cell, Cell], Cell]) -> Grid:
    """Combine two grids cell by cell, in the shape of the first with the most groups."""
    members = max(x.members, y.members, key=len)
    if not {*x.members, *y.members} <= {*members}:
        raise Problem("figures with different groups cannot be matched")
    return Grid.make(members, lambda keys: function(x.at(keys), y.at(keys)))
