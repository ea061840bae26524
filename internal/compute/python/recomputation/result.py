"""Building a new metrics.json from a report's definitions and its CSV files. No published result is seen here."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from .calc import quotations_in
from .dataset import Dataset
from .decimals import Number, show, unrounded
from .definitions import pick
from .design import survey_findings
from .figures import Figures
from .files import FILE_FIELDS, Files, file_record
from .grid import Cell
from .groups import Groups
from .measures import is_weighted
from .problem import Problem
from .released import Releases
from .side_tables import SideTables
from .syntax import parse
from .text import Json, fold
from .uses import Uses, columns_in_use

# The fields of a figure and of its definition, in the order in which Imprint writes them.
FIGURE_FIELDS = (
    "measure",
    "definition",
    "uses",
    "unknown",
    "points",
    "weighted",
    "quotes_weighted",
    "grouping",
    "member_order",
    "chart",
    "cells",
)
DEFINITION_FIELDS = (
    *("expression", "expressions", "calc", "split", "group", "cells", "at", "per"),
    *("among", "by", "blanks", "decimals", "interval", "unit", "percent", "weighted", "min_base"),
)
OPTIONAL_SECTIONS = ("columns", "joins", "released", "claims")  # left out if they are empty


@dataclass
class Result:
    metrics: Json
    row_problems: list[str]  # rows that break "key", "require" or a join
    # Why a group, figure or claim could not be recomputed, by section and name. In metrics, it has only its definition.
    failed: dict[tuple[str, str], Problem] = field(default_factory=dict)

    def section(self, title: str, definitions: Json, compute: Callable[[str], Json]) -> Json:
        """Return the definitions of one section, each with its computed fields. Note those that fail."""
        records = dict(definitions[title])
        for name, definition in definitions[title].items():
            try:
                records[name] = {**definition, **compute(name)}
            except Problem as problem:
                self.failed[title, name] = problem
        return records


def recompute(files: Files) -> Result:
    definitions, uses = files.definitions, Uses(files.definitions)
    made = groups_to_make(files, uses)
    dataset = read_data(files, made)
    # "where" has groups of its own, since those of the figures must be made from the rows that it keeps.
    dataset.apply_where(Groups(definitions, dataset, {}).interpreter)
    groups, releases = Groups(definitions, dataset, {}), Releases(files.root)
    figures = Figures(definitions, groups, releases)
    result = Result({}, list(dataset.check_rows(groups.interpreter)))
    measured = result.section("figures", definitions, lambda name: figure_findings(name, figures, uses, releases))
    claims = result.section("claims", definitions, lambda name: claim_findings(definitions["claims"][name], figures))
    metrics: Json = {
        **pick(definitions, "format", "report", "version", "date"),
        "dataset": dataset_record(dataset, figures),
        "tables": table_records(definitions, dataset),
        "columns": definitions["columns"],
        "joins": dataset.join_records(),
        **pick(definitions, "facts", "define"),
        "groups": definitions["groups"]
        | result.section("groups", {"groups": made}, partial(group_findings, groups, uses)),
        "order": definitions["order"],
        "figures": {name: pick({"cells": [], **figure}, *FIGURE_FIELDS) for name, figure in measured.items()},
        "released": dict(sorted(releases.quoted.items())),
        "claims": claims,
        "errata": definitions["errata"],
    }
    result.metrics = {name: value for name, value in metrics.items() if value or name not in OPTIONAL_SECTIONS}
    return result


def groups_to_make(files: Files, uses: Uses) -> Json:
    """Return all groups or, unless every file is published whole, those that a figure uses."""
    definitions = files.definitions
    if not files.withheld():
        return dict(definitions["groups"])
    used = uses.of_figures(list(definitions["figures"].values()))
    return {name: settings for name, settings in definitions["groups"].items() if name in used}


def read_data(files: Files, groups: Json) -> Dataset:
    """Read the side tables, and then the dataset, since they can name the columns that are needed from it."""
    definitions = files.definitions
    tables = {name: files.read(name, file) for name, file in definitions["tables"].items() if files.can_read(name)}
    sides = SideTables(tables, definitions, groups)
    keep = {fold(name) for name in columns_in_use(definitions, groups, sides)}
    return Dataset(files.read(definitions["dataset"]["file"], definitions["dataset"], keep), definitions, sides)


def table_records(definitions: Json, dataset: Dataset) -> Json:
    read = dataset.sides.tables
    return {
        name: file_record(read[name], file) if name in read else pick(file, *FILE_FIELDS)
        for name, file in definitions["tables"].items()
    }


def dataset_record(dataset: Dataset, figures: Figures) -> Json:
    record = {**pick(dataset.settings, "file"), **file_record(dataset.table, dataset.settings)}
    record |= {**dataset.settings, **record, **dataset.findings()}
    if "survey" in record:  # it moves to the end, where Imprint writes it
        record["survey"] = record.pop("survey") | survey_findings(figures.weighted.design, dataset)
    return record


def group_findings(groups: Groups, uses: Uses, name: str) -> Json:
    """Return the computed fields of a group. For one that depends on a group of columns, they hold for each column."""
    first, *others = (layer.over_all_rows(name).findings for layer in groups.layers(sorted(uses.follow([name], []))))
    return {field: value for field, value in first.items() if all(field in other for other in others)}


def figure_findings(name: str, figures: Figures, uses: Uses, releases: Releases) -> Json:
    """Return the computed fields of a figure."""
    measured, behind = figures.measure(name), uses.behind(name)
    definition = uses.definitions["figures"][name]["definition"]
    if "calc" in definition and measured.groups:
        definition = {**definition, "by": measured.groups}
    calcs = (parse(figure["definition"].get("calc", "0")) for figure in behind)
    optional = {
        "uses": sorted(uses.of_figures(behind)),
        "points": measured.points,
        "weighted": any(is_weighted(figure, uses.definitions) for figure in behind),
        "quotes_weighted": any(quoted in releases.weighted for calc in calcs for quoted in quotations_in(calc)),
    }
    return {
        "definition": pick(definition, *DEFINITION_FIELDS),
        "unknown": measured.unknown,
        "cells": [cell_record(cell, definition, measured.shares) for cell in measured.cells],
        **{field: value for field, value in optional.items() if value},
    }


def claim_findings(claim: Json, figures: Figures) -> Json:
    return {"holds": figures.calculate(claim["expression"]).at({}).value}


def cell_record(cell: Cell, definition: Json, is_share: bool) -> Json:
    record: Json = {"key": cell.key}
    record.update({name: count for name, count in (("n", cell.n), ("of", cell.of)) if count is not None})
    decimals = definition.get("decimals")
    numbers: dict[str, Number | None] = {"value": cell.value, **dict(zip(("low", "high"), cell.interval or ()))}
    for name, number in numbers.items():
        record[name] = None if number is None else show(number, decimals)
        if name == "value" and number is not None:
            record["exact"] = unrounded(number)
    for (name, number), sign in zip(numbers.items(), ("sign", "low_sign", "high_sign")):
        if number and not is_share and not record[name].strip("0."):  # a share's n tells it from zero
            record[sign] = 1 if number > 0 else -1
    if cell.partial and not cell.void:
        record["partial"] = True
    if cell.suppressed:
        record["reason"] = "min_base" if cell.value is None else "part_below_min_base"
    elif definition.get("interval") and cell.value is not None and not cell.interval:
        record["reason"] = "no_degrees_of_freedom"
    return record
