"""Dividing events by a population, which is another dataset."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from .counts import Basis, Count, weighted_sum
from .dataset import Dataset
from .decimals import Number
from .gamma import rate_bounds
from .grid import Cell
from .membership import Standard, choices
from .problem import Problem
from .tally import Tally
from .text import Json, fold


class Population:
    """The rows of a population, for each choice of members from the groups that it can answer."""

    def __init__(self, dataset: Dataset, tally: Tally, by: list[str]) -> None:
        self.dataset, self.by, self.standard = dataset, by, tally.standard
        self.rows = {tuple(map(fold, keys)): rows for (_, keys), rows in zip(choices(tally.by), tally.rows())}

    def divide(
        self, definition: Json, tally: Tally, dataset: Dataset, numbers: Sequence[Number | None], adds_up: bool
    ) -> Iterator[Cell]:
        """Yield the cells of an incidence, given the base of its events, their dataset, and how many each row has."""
        per, expression = Fraction(definition.get("per", 1)), definition["expression"] if adds_up else ""
        for (_, keys), rows in zip(choices(tally.by), tally.rows()):
            check_events(definition, dataset, [(row, numbers[row]) for row in rows])
            own = dict(zip(definition.get("by", []), map(fold, keys)))
            people = self.rows.get(tuple(own[name] for name in self.by), [])
            sizes = [Count.of_rows(self.dataset, part).size for _, part in divide(self.standard, people)]
            strata = [
                (Count.of_events(dataset, part, numbers, expression), size, share)
                for (share, part), size in zip(divide(tally.standard, rows), sizes)
            ]
            for events, size, _ in strata:
                if events.size and not size:
                    raise Problem(f"{dataset.table.place(events.rows[0])}: the event has no population")
            n, of = Count.of_events(dataset, rows, numbers, expression), Count.of_rows(self.dataset, people)
            cell = Cell(keys, None, n.size, of.size, basis=Basis(n, of, []))
            if (tally.standard and tally.standard.lacking) or not all(size for _, size, _ in strata):
                cell.no_stratum = bool(tally.standard)
            else:
                cell.value = per * sum(share * Fraction(events.size, size) for events, size, share in strata)
                cell.basis = Basis(n, of, weighted_sum(n, strata) if tally.standard else [])
            if cell.value is not None and definition.get("interval"):
                low, high = rate_bounds((events.size, size, share) for events, size, share in strata)
                cell.interval = low * per, high * per
            yield cell


def divide(standard: Standard | None, rows: list[int]) -> list[tuple[Fraction, list[int]]]:
    return standard.divide(rows) if standard else [(Fraction(1), rows)]


def check_events(definition: Json, dataset: Dataset, rows: list[tuple[int, Number | None]]) -> None:
    for row, events in rows:
        if events is None and "blanks" not in definition:
            raise Problem("it is unknown for some rows, and blanks is not set")
        if events is not None and (events < 0 or events.denominator != 1):
            raise Problem(f"{dataset.table.place(row)}: the events are not a whole number from 0")
