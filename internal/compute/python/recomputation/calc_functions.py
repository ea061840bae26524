"""What calc and claims can do with a grid. FUNCTIONS, at the end, lists the functions by name."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import Any

from .grid import Cell, Grid, derived, single
from .problem import Problem
from .statistics import APPROXIMATE
from .text import fold, quote


def on_value(function: Callable[[Any], object]) -> Callable[[Grid], Grid]:
    return lambda grid: grid.each(lambda cell: derived(None if cell.value is None else function(cell.value), cell))


def at(grid: Grid, /, **keys: str) -> Grid:
    for name, key in keys.items():
        grid = at_member(grid, grid.group(name), key)
    return grid


def at_member(grid: Grid, group: str, key: str) -> Grid:
    if fold(key) not in map(fold, grid.members[group]):
        raise Problem(f"{group} has no member {quote(key)}")
    return Grid.make(grid.without(group), lambda keys: grid.at({**keys, group: key}))


def voiding(grid: Grid, group: str, is_left_out: Callable[[str, str], bool]) -> Grid:
    """Return the grid as if some members of a group did not exist."""
    void, left_out = Cell([], None, void=True), {key for key in grid.members[group] if is_left_out(group, key)}
    return Grid.make(grid.members, lambda keys: void if keys[group] in left_out else grid.at(keys))


def along(grid: Grid, name: str, function: Callable[[list[Cell]], list[Cell]]) -> Grid:
    """Apply a function to each line of cells along a group."""
    group = grid.group(name)
    lines: dict[tuple[str, ...], dict[str, Cell]] = {}

    def cell(keys: dict[str, str]) -> Cell:
        others = tuple(keys[other] for other in grid.without(group))
        if others not in lines:
            lines[others] = dict(zip(grid.members[group], function(list(grid.along(group, keys)))))
        return lines[others][keys[group]]

    return Grid.make(grid.members, cell)


def rolling(grid: Grid, name: str, length: int) -> Grid:
    def mean(window: list[Cell]) -> Cell:
        values = [cell.value for cell in window]
        return derived(None if None in values else Fraction(sum(values), length), *window)

    def means(cells: list[Cell]) -> list[Cell]:
        ends = range(1, len(cells) + 1)
        return [mean(cells[end - length : end]) if end >= length else Cell([], None, void=True) for end in ends]

    return along(grid, name, means)


def rank(grid: Grid, name: str) -> Grid:
    def places(cells: list[Cell]) -> list[Cell]:
        values, marks = sorted(cell.value for cell in cells if cell.value is not None), derived(0, *cells)
        return [
            derived(None, cell) if cell.value is None else derived(1 + len(values) - bisect(values, cell.value), marks)
            for cell in cells
        ]

    return along(grid, name, places)


def previous(grid: Grid, name: str, steps: int = 1) -> Grid:
    group = grid.group(name)
    before = dict(zip(grid.members[group][steps:], grid.members[group]))

    def cell(keys: dict[str, str]) -> Cell:
        return grid.at({**keys, group: before[keys[group]]}) if keys[group] in before else Cell([], None, void=True)

    return Grid.make(grid.members, cell)


def sums(cells: Iterable[Cell]) -> list[Cell]:
    """Return the sum of no cells, of the first, and so on. Nulls are skipped; a sum is null until it has a value."""

    def add(so_far: Cell, cell: Cell) -> Cell:
        value = so_far.value if cell.value is None else (so_far.value or 0) + cell.value
        return replace(derived(value, so_far, cell), void=so_far.void and cell.void)

    return list(accumulate(cells, add, initial=Cell([], None, void=True)))


def running(grid: Grid, name: str) -> Grid:
    def so_far(cells: list[Cell]) -> list[Cell]:
        return [derived(None, own) if own.void else total for own, total in zip(cells, sums(cells)[1:])]

    return along(grid, name, so_far)


def total(grid: Grid, name: str) -> Grid:
    group = grid.group(name)
    return Grid.make(grid.without(group), lambda keys: sums(grid.along(group, keys))[-1])


def bound(side: int) -> Callable[[Grid], Grid]:
    return lambda grid: grid.each(lambda cell: derived(cell.interval[side] if cell.interval else None, cell))


def extreme(choose: Callable[[list[Any]], Any], as_key: bool) -> Callable[[Grid], Grid]:
    """Make a function that gives the largest or smallest value, or else its member, unless two have it."""

    def find(grid: Grid) -> Grid:
        cells = list(grid.cells.values())
        values = [cell.value for cell in cells if cell.value is not None]
        best = choose(values) if values else None
        if as_key:
            keys = [cell.key[0] for cell in cells if values and cell.value == best]
            best = keys[0] if len(keys) == 1 else None
        return single(replace(derived(best, *cells), void=False))

    return find


def settle(decisive: bool, *cells: Cell) -> Cell:
    """Join conditions as SQL does: with "or" if one that is true decides, and with "and" if one that is false does."""
    truths = [cell.value for cell in cells]
    if decisive in truths:
        return derived(decisive, *cells)
    return derived(None if None in truths or not truths else not decisive, *cells)


def quantify(decisive: bool) -> Callable[[Grid], Grid]:
    return lambda grid: single(settle(decisive, *(cell for cell in grid.cells.values() if not cell.void)))


RANKING = ("rank", "lowest", "highest")  # which leave out nets, the member other and an intercept
STEPPING = ("previous", "rolling")  # which leave out nets, and give them no value
COMBINING = (*RANKING, *STEPPING, "running", "total", "min", "max")  # which leave out nets

# Each takes a grid, and then perhaps the name of a group and a number.
FUNCTIONS: dict[str, Callable[..., Grid]] = {
    "abs": on_value(abs),
    **{name: on_value(function) for name, function in APPROXIMATE.items()},
    "at": at,
    "previous": previous,
    "rolling": rolling,
    "running": running,
    "rank": rank,
    "total": total,
    "low": bound(0),
    "high": bound(1),
    "p": lambda grid: grid.each(lambda cell: derived(cell.p, cell)),
    "min": extreme(min, as_key=False),
    "max": extreme(max, as_key=False),
    "lowest": extreme(min, as_key=True),
    "highest": extreme(max, as_key=True),
    "any": quantify(True),
    "all": quantify(False),
}
