"""Building a new metrics.json from a report's definitions and its CSV files. No published result is seen here."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial

from .calc import quotations_in
from .decimals import Number, rounded, show, unrounded
from .definitions import pick, pick_definitions
from .disclosure import leaks
from .figures import Figures
from .files import MAIN, Files, all_datasets
from .grid import Cell
from .hiding import Ledger
from .measures import is_weighted
from .problem import Problem
from .records import dataset_record, group_record, table_records
from .released import Releases
from .sources import read_sources
from .syntax import parse
from .text import Json, fold
from .uses import ReportUses

# The fields of a figure, of its definition and of a group, in the order in which Imprint writes them.
FIGURE_FIELDS = (
    *("measure", "definition", "uses", "datasets", "min_count", "unknown", "points", "adds_up", "weighted"),
    *("quotes_weighted", "grouping", "member_order", "references", "chart", "cells"),
)
DEFINITION_FIELDS = (
    *("expression", "expressions", "calc", "split", "association", "terms", "reference", "exposure", "group", "cells"),
    *("at", "per", "dataset", "population", "standardize", "among", "by", "blanks", "decimals", "interval", "compare"),
    *("unit", "percent", "weighted", "min_base"),
)
LAST_GROUP_FIELDS = ("standard", "merged", "whole", "days", "members")

OPTIONAL_SECTIONS = ("columns", "joins", "datasets", "released", "claims", "same_data")  # left out if they are empty


@dataclass
class Result:
    metrics: Json
    faults: list[str]  # rows that break "key", "require" or a join, and counts that should be hidden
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
    definitions, uses, releases = files.definitions, ReportUses(files.definitions), Releases(files.root)
    made, figures = groups_to_make(files, uses), measure_rows(files, uses, releases)
    sources = figures.sources
    result = Result({}, [fault for s in sources.values() for fault in s.dataset.check_rows(s.groups.interpreter)])
    measured = result.section("figures", definitions, lambda name: figure_findings(name, figures, uses, releases))
    claims = result.section("claims", definitions, lambda name: claim_findings(definitions["claims"][name], figures))
    groups = definitions["groups"] | result.section("groups", {"groups": made}, partial(group_record, sources, uses))
    tables = table_records(definitions, sources)
    records = {name: dataset_record(source, figures.ledger, tables) for name, source in sources.items()}
    result.faults += check_hiding(files, figures.ledger, releases)
    metrics: Json = {
        **pick(definitions, "format", "report", "version", "date"),
        "dataset": records[MAIN]["dataset"],
        "tables": tables,
        **records.pop(MAIN),
        "datasets": records,
        **pick(definitions, "facts", "define"),
        "groups": {name: in_order(group) for name, group in groups.items()},
        "order": definitions["order"],
        "figures": {name: pick({"cells": [], **figure}, *FIGURE_FIELDS) for name, figure in measured.items()},
        "released": dict(sorted(releases.quoted.items())),
        "claims": claims,
        **pick(definitions, "errata", "same_data"),
    }
    result.metrics = {name: value for name, value in metrics.items() if value or name not in OPTIONAL_SECTIONS}
    return result


def measure_rows(files: Files, uses: ReportUses, releases: Releases) -> Figures:
    figures = Figures(files.definitions, read_sources(files, groups_to_make(files, uses), uses), releases)
    figures.measure_rows()
    return figures


def check_hiding(files: Files, ledger: Ledger, releases: Releases) -> list[str]:
    """Check that no hidden count follows from this version or, with it, from the earlier ones of the same data."""
    earlier = []
    for version in files.definitions["same_data"]:
        old = files._replace(definitions=pick_definitions(releases.read(files.definitions["report"], version)))
        figures = measure_rows(old, ReportUses(old.definitions), Releases(files.root))
        for source in figures.sources.values():
            figures.ledger.add_dataset(source)
        earlier.append(figures.ledger)
    together = (f"with the earlier versions, {leak}" for leak in (leaks([ledger, *earlier]) if earlier else []))
    return [*ledger.faults, *leaks([ledger])] or list(together)


def groups_to_make(files: Files, uses: ReportUses) -> Json:
    """Return all groups or, unless the report is of one dataset and publishes every file, those that a figure uses."""
    definitions = files.definitions
    if not files.withheld() and not definitions["datasets"]:
        return dict(definitions["groups"])
    used = uses.of_figures()
    return {name: settings for name, settings in definitions["groups"].items() if name in used}


def in_order(group: Json) -> Json:
    return {name: group[name] for name in group if name not in LAST_GROUP_FIELDS} | pick(group, *LAST_GROUP_FIELDS)


def figure_findings(name: str, figures: Figures, uses: ReportUses, releases: Releases) -> Json:
    """Return the computed fields of a figure."""
    measured, behind, datasets = figures.measure(name), uses.behind(name), all_datasets(uses.definitions)
    definition = uses.definitions["figures"][name]["definition"]
    if "calc" in definition and measured.groups:
        definition = {**definition, "by": measured.groups}
    calcs = (parse(figure["definition"].get("calc", "0")) for figure in behind)
    of_rows = [figure for figure in behind if not figure["definition"].keys() & {"calc", "cells"}]
    own = [figure["definition"].get("dataset", MAIN) for figure in of_rows]
    drawn = {*own, *(figure["definition"].get("population", home) for figure, home in zip(of_rows, own))}
    least = max((datasets[dataset]["dataset"].get("min_count", 0) for dataset in drawn), default=0)
    optional = {
        "uses": sorted(uses.of_figures(behind)),
        "datasets": len(datasets) > 1 and sorted(drawn),
        "min_count": least,
        "points": measured.points,
        "adds_up": measured.adds_up,
        "references": measured.references,
        "weighted": any(is_weighted(figure, datasets[home]) for figure, home in zip(of_rows, own)),
        "quotes_weighted": any(quoted in releases.weighted for calc in calcs for quoted in quotations_in(calc)),
    }
    cells = [cell_record(cell, definition, measured.shares) for cell in measured.cells]
    for cell in cells if least else []:  # more digits could tell the counts behind a value
        cell.pop("exact", None)
    return {
        "definition": pick(definition, *DEFINITION_FIELDS),
        "unknown": None if least and ("unknown", fold(name)) in figures.ledger.withheld else measured.unknown,
        "cells": cells,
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
    if cell.interval:
        record["margin"] = show(Fraction(cell.interval[1] - cell.interval[0], 2), decimals)
    for (name, number), sign in zip(numbers.items(), ("sign", "low_sign", "high_sign")):
        if number and not is_share and not record[name].strip("0."):  # a share's n tells it from zero
            record[sign] = 1 if number > 0 else -1
    if cell.p is not None:
        record |= {"p": show(cell.p, 4), "p_shown": "<0.001" if cell.p < Fraction(1, 1000) else show(cell.p, 3)}
    if cell.degrees:
        record["df"] = [unrounded(rounded(degrees, 2)) for degrees in cell.degrees]
    if cell.above is not None:
        record["above"] = cell.above
    if cell.partial and not cell.void:
        record["partial"] = True
    if cell.suppressed:
        record["reason"] = cell.suppressed if cell.value is None else "part_below_" + cell.suppressed
    elif cell.no_stratum:
        record["reason"] = "lacks_standard_member"
    elif cell.untested:
        record["reason"] = "no_test"
    elif definition.get("interval") and cell.value is not None and not cell.interval:
        record["reason"] = "no_degrees_of_freedom"
    return record
