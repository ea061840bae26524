"""The cells that a report quotes from releases, whose metrics the bundle keeps under history/."""

from __future__ import annotations

import json
from fractions import Fraction
from pathlib import Path

from .addresses import parse_address
from .grid import Cell, Grid, single
from .paths import locate
from .problem import Problem
from .text import Json, fold


class Releases:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.quoted: dict[str, str | None] = {}  # the published value of each quotation so far
        self.weighted: set[str] = set()  # those of them that a survey's weights went into

    def cell(self, quotation: str, rounded: bool) -> Grid:
        """Find a cell such as report:figure.key@1.1, unrounded or as it was shown."""
        report, _, rest = quotation.partition(":")
        address, _, version = rest.rpartition("@")
        name, *keys = map(fold, parse_address(address))
        published = json.loads(locate(self.root, f"history/{report}/v{version}.json").read_bytes())
        figures = {fold(name): figure for name, figure in published["figures"].items()}
        for cell in figures[name]["cells"] if name in figures else []:
            if [fold(key) for key in cell["key"]] == keys:
                self.quoted[quotation] = cell["value"]
                if figures[name].keys() & {"weighted", "quotes_weighted"}:
                    self.weighted.add(quotation)
                value = None if cell["value"] is None else Fraction(cell["value"])
                if value is not None and not rounded:
                    value = exact_value(figures[name], cell)
                interval = (Fraction(cell["low"]), Fraction(cell["high"])) if "low" in cell else None
                partial, suppressed = cell.get("partial", False), cell.get("reason", "").endswith("min_base")
                return single(Cell([], value, interval=interval, partial=partial, suppressed=suppressed))
        raise Problem(f"there is no cell {quotation}")


def exact_value(figure: Json, cell: Json) -> Fraction:
    """Return a cell's value before rounding. Formats 1 and 2 have no "exact", and so keep only some."""
    if "exact" in cell:
        return Fraction(cell["exact"])
    if figure["measure"] in ("share", "split") and "weighted" not in figure:
        return Fraction(100 * cell["n"], cell["of"])
    if "decimals" in figure["definition"] and figure["measure"] not in ("count", "size", "distinct"):
        raise Problem("the release holds only a rounded value")
    return Fraction(cell["value"])
