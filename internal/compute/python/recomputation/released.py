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

    def read(self, report: str, version: str) -> Json:
        published: Json = json.loads(locate(self.root, f"history/{report}/v{version}.json").read_bytes())
        return published

    def grid(self, groups: list[str], quotation: str, rounded: bool) -> Grid:
        """Find a cell such as report:figure.key@1.1, or a whole figure, unrounded or as it was shown.

        groups are this report's, whose spellings a whole figure's take.
        """
        report, _, rest = quotation.partition(":")
        written, _, version = rest.rpartition("@")
        wanted, *keys = map(fold, parse_address(written))
        for name, figure in self.read(report, version)["figures"].items():
            if fold(name) != wanted:
                continue
            if figure.keys() & {"weighted", "quotes_weighted"}:
                self.weighted.add(quotation)
            dimensions = [*figure["definition"].get("by", []), *figure["definition"].get("split", [])]
            if dimensions and not keys:
                spellings = {fold(group): group for group in groups}
                cells = [released_cell(figure, cell, rounded) for cell in figure["cells"]]
                return Grid.of_figure([spellings[fold(group)] for group in dimensions], cells)
            for cell in figure["cells"]:
                if [fold(key) for key in cell["key"]] == keys:
                    self.quoted[quotation] = cell["value"]
                    return single(released_cell(figure, cell, rounded))
        raise Problem(f"there is no cell {quotation}")


def released_cell(figure: Json, cell: Json, rounded: bool) -> Cell:
    value = None if cell["value"] is None else Fraction(cell["value"])
    if value is not None and not rounded:
        value = exact_value(figure, cell)
    interval = (Fraction(cell["low"]), Fraction(cell["high"])) if "low" in cell else None
    rule = cell.get("reason", "").removeprefix("part_below_")
    suppressed = rule if rule in ("min_base", "min_count") else ""
    p = Fraction(cell["p"]) if "p" in cell else None
    return Cell(cell["key"], value, interval=interval, p=p, partial=cell.get("partial", False), suppressed=suppressed)


def exact_value(figure: Json, cell: Json) -> Fraction:
    """Return a cell's value before rounding. Formats 1 and 2, and figures with a min_count, keep only some."""
    if "exact" in cell:
        return Fraction(cell["exact"])
    is_plain = "weighted" not in figure and "standardize" not in figure["definition"]
    if figure["measure"] in ("share", "split") and is_plain:
        return Fraction(100 * cell["n"], cell["of"])
    if figure["measure"] == "incidence" and is_plain and "decimals" in figure["definition"]:
        return Fraction(cell["n"], cell["of"]) * Fraction(figure["definition"].get("per", 1))
    if "decimals" in figure["definition"] and figure["measure"] not in ("count", "size", "distinct"):
        raise Problem("the release holds only a rounded value")
    return Fraction(cell["value"])
