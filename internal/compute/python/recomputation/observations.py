"""The rows behind each cell of a share, a split or a mean. Few figures need them, so they are found on demand."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice

from .decimals import Number
from .grid import Cell
from .intervals import Bounds, Observed, scores_of
from .membership import Group, choices
from .tally import Tally

# Yields, for each of a figure's cells in turn, the function that gives its rows.
Observer = Callable[[], Iterator[Callable[[], Observed]]]


def of_numbers(tally: Tally, numbers: Sequence[Number | None]) -> Iterator[Callable[[], Observed]]:
    def observe(rows: list[int]) -> Observed:
        values = {row: number for row in rows if (number := numbers[row]) is not None}
        return Observed(tally.design, values, tally.standard)

    return (partial(observe, rows) for rows in tally.rows())


def of_members(tally: Tally, split: list[Group]) -> Iterator[Callable[[], Observed]]:
    def observe(rows: list[int], members: list[tuple[Group, int]]) -> Observed:
        if tally.blanks == "exclude":
            rows = [row for row in rows if not any(i in group.places[row].unknown for group, i in members)]
        matches = (all(i in group.places[row].inside for group, i in members) for row in rows)
        return Observed(tally.design, {row: 100 * match for row, match in zip(rows, matches)}, tally.standard)

    return (partial(observe, rows, list(zip(split, c))) for rows in tally.rows() for c, _ in choices(split))


def standardize(cells: list[Cell], observer: Observer) -> None:
    """Replace each cell's value by the average of its strata's, weighted by the standard population."""
    for cell, observe in zip(cells, observer()):
        observed = observe()
        cell.no_stratum = bool(observed.standard and observed.standard.lacking)
        cell.no_stratum |= not all(part.values for _, part in observed.strata())
        cell.value = None if cell.no_stratum else scores_of(observed).estimate


def attach(
    cells: list[Cell], observer: Observer, bounds: Callable[[Observed], Bounds] | None, all_needed: bool
) -> None:
    """Let each cell find its rows for a test and, given a way, find its own interval now."""

    def observe(index: int) -> Observed:
        return next(islice(observer(), index, None))()

    for cell, own in zip(cells, observer() if all_needed else (partial(observe, index) for index in count())):
        cell.observe = own
    if bounds:
        for cell, observed in zip(cells, observer()):
            cell.interval = None if cell.value is None else bounds(observed())
