"""Taking out what metrics.json declares as hidden by min_count, and listing what is then shown and what is secret.

The publisher's program chose what to hide. disclosure.py checks that it is enough.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from .addresses import address
from .counts import Count
from .grid import Cell
from .measuring import Measured
from .sources import Source
from .text import Json, fold

LEAST_STANDARDIZED = 20  # the fewest events of a standardised rate that is shown


class Ledger:
    """All that a version states of protected rows."""

    def __init__(self, withheld: set[tuple[str, ...]]) -> None:
        self.withheld = withheld  # see definitions.pick_withheld
        self.names: dict[Count, str] = {}  # of every count, shown or not
        self.shown: list[Count] = []
        self.kept: list[Count] = []  # the counts of hidden cells, which are secret however large
        self.faults: list[str] = []

    def add(self, name: str, counts: Iterable[Count], is_shown: bool) -> None:
        for count in counts:
            if count.dataset.min_count:
                self.names.setdefault(count, name)
                self.shown += [count] * is_shown

    def hide(self, name: str, figure: Json, measured: Measured) -> Measured:
        """Return a figure as it is published."""
        for blanks in measured.blanks:
            self.add(f"the unknown rows of {name}", [blanks], ("unknown", fold(name)) not in self.withheld)
        return replace(measured, cells=[self.hide_cell(name, figure, cell) for cell in measured.cells])

    def hide_cell(self, name: str, figure: Json, cell: Cell) -> Cell:
        if not cell.basis or not (cell.basis.n.dataset.min_count or cell.basis.of.dataset.min_count):
            return cell
        measure, place = figure["measure"], address(name, cell.key)
        hides = {field: (field, fold(name), *map(fold, cell.key)) in self.withheld for field in ("value", "n", "of")}
        has_value = not hides["value"] and not cell.suppressed
        n, of, tells, guards = cell.basis
        rest = [of.less(n)] if measure != "incidence" and of.less(n).is_small() else []
        is_fraction = measure in ("share", "split", "incidence")
        # A statistic that lacks only a few rows may keep its value without its n.
        may_lack_n = bool(rest) and not is_fraction and measure != "count" and not n.is_small()
        states_n, states_of = not hides["n"] and cell.n is not None, not hides["of"] and cell.of is not None
        self.add(place, [n], states_n or (has_value and not may_lack_n))
        self.add(place, [of], states_of or (has_value and (is_fraction or of.is_small())))
        self.add(place, tells, has_value)
        self.add(place, [*rest, *guards], False)
        if has_value:
            self.check_value(place, figure, n)
        elif not cell.suppressed and not tells and "standardize" not in figure["definition"] and n.dataset.min_count:
            self.kept.append(n)
        if hides["value"]:
            partial = cell.partial and not cell.void
            return Cell(cell.key, None, of=cell.of if states_of else None, partial=partial, suppressed="min_count")
        return replace(cell, n=cell.n if states_n else None, of=cell.of if states_of else None)

    def check_value(self, place: str, figure: Json, n: Count) -> None:
        """Name a value that tells too much, whatever else is shown."""
        definition, least = figure["definition"], n.dataset.min_count
        if not least:
            return
        at = Fraction(definition.get("at", 50))
        if figure["measure"] in ("min", "max") or ("at" in definition and 0 < n.size * min(at, 100 - at) < 100 * least):
            self.faults.append(f"{place}: it is nearly one person's own value, which min_count forbids")
        if figure["measure"] == "incidence" and "standardize" in definition and n.size < LEAST_STANDARDIZED:
            self.faults.append(f"{place}: it is standardised from fewer than {LEAST_STANDARDIZED} events, yet shown")

    def add_dataset(self, source: Source) -> list[tuple[str, str]]:
        """Add the numbers of rows that metrics.json gives of a dataset. Return holder and field of those it lacks."""
        dataset = source.dataset
        if not dataset.min_count:
            return []
        rows, first = range(len(dataset.counted)), 0
        tallies: dict[tuple[str, str], Iterable[int]] = {("", "rows"): rows}
        for file in dataset.settings.get("files", []):
            last = first + len(source.parts[file].lines)
            tallies[file, "rows"], first = rows[first:last], last
        if "where" in dataset.settings:
            tallies["", "excluded"] = (row for row in rows if not dataset.kept[row])
        for file, lacking in dataset.unmatched.items():
            tallies[file, "unmatched_rows"] = [row for row in lacking if dataset.counted[row]]
        if "survey" in dataset.settings:
            sample = source.weighted
            tallies["survey", "zero_weight_rows"] = (r for r in rows if dataset.counted[r] and not sample.counted[r])
            if "cluster" not in dataset.settings["survey"]:  # each row is one
                tallies["survey", "cluster_count"] = sample.design.drawn()
        lacks = [place for place in tallies if ("datasets", source.name, *place) in self.withheld]
        for place, own in tallies.items():
            name = f"{source.name}: {' '.join(place).strip()}"
            self.add(name, [Count.of_rows(dataset, own)], place not in lacks)
        return lacks
