"""Building a new metrics.json from a report's definitions and its CSV files. No published result is seen here."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from .csv_file import Table, read_table
from .dataset import Dataset
from .decimals import show
from .definitions import pick
from .figures import Figures
from .groups import Groups
from .measures import Cell, Measured
from .problem import Problem
from .side_tables import SideTables
from .text import Json, fold
from .uses import Uses, columns_in_use

# The fields of a figure, in the order in which Imprint writes them.
FIGURE_FIELDS = ("measure", "definition", "uses", "unknown", "points", "grouping", "chart", "cells")


@dataclass
class Result:
    metrics: Json
    row_problems: list[str]  # rows that break "key" or "require"
    # Why a group or a figure could not be recomputed, by its name. In metrics, it has only its definition.
    failed_groups: dict[str, Problem] = field(default_factory=dict)
    failed_figures: dict[str, Problem] = field(default_factory=dict)


def recompute(root: Path, definitions: Json) -> Result:
    dataset = read_data(root, definitions)
    groups = Groups(definitions, dataset)
    figures, uses = Figures(definitions, groups), Uses(definitions)
    metrics: Json = {
        **pick(definitions, "format", "report", "version", "date"),
        "dataset": {**pick(dataset.settings, "file"), **file_record(dataset.table), **dataset.settings},
        "tables": {name: file_record(table) for name, table in dataset.sides.tables.items()},
        **pick(definitions, "facts", "define"),
        "groups": {},
        "order": definitions["order"],
        "figures": {},
        "errata": definitions["errata"],
    }
    result = Result(metrics, list(dataset.check_rows(groups.interpreter)))
    for name, settings in definitions["groups"].items():
        try:
            findings = groups.over_all_rows(name).findings
        except Problem as problem:
            result.failed_groups[name] = problem
            findings = {}
        metrics["groups"][name] = {**settings, **findings}
    for name, figure in definitions["figures"].items():
        try:
            findings = figure_findings(figures.measure(name), uses.of_figure(name), figure["definition"])
        except Problem as problem:
            result.failed_figures[name] = problem
            findings = {"cells": []}
        metrics["figures"][name] = pick({**figure, **findings}, *FIGURE_FIELDS)
    return result


def read_data(root: Path, definitions: Json) -> Dataset:
    """Read the side tables, and then the dataset, since they can name the columns that are needed from it."""
    folder = f"data/{definitions['report']}/"
    tables = {name: read_table(root, folder + name, settings) for name, settings in definitions["tables"].items()}
    sides = SideTables(tables, definitions["define"])
    settings = definitions["dataset"]
    keep = {fold(name) for name in columns_in_use(definitions, sides)}
    return Dataset(read_table(root, folder + settings["file"], settings, keep), settings, sides)


def file_record(table: Table) -> Json:
    named_columns = sum(1 for name in table.header if name)
    return {"sha256": table.sha256, "rows": len(table.lines), "columns": named_columns, "dialect": table.dialect}


def figure_findings(measured: Measured, uses: set[str], definition: Json) -> Json:
    """Return the computed fields of a figure."""
    cells = [cell_record(cell, definition.get("decimals"), measured.percent) for cell in measured.cells]
    findings: Json = {"unknown": measured.unknown, "cells": cells}
    if uses:
        findings["uses"] = sorted(uses)
    if measured.points:
        findings["points"] = True
    return findings


def cell_record(cell: Cell, decimals: int | None, percent: bool) -> Json:
    record: Json = {"key": cell.key}
    if cell.n is not None:
        record.update(n=cell.n, of=cell.of)
    record["value"] = None if cell.value is None else show(cell.value, decimals)
    if cell.interval:
        low, high = cell.interval
        record.update(low=show(low, decimals), high=show(high, decimals))
    if cell.value and not percent and not record["value"].strip("0."):  # a share's n tells it from zero
        record["sign"] = 1 if cell.value > 0 else -1
    return record
