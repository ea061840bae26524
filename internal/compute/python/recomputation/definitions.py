"""Picking a report's definitions out of the published metrics.json.

The publisher wrote them in report.toml, but Python 3.9 cannot read TOML. Each is taken by its name, and the
computation is given nothing else. So a published result cannot pass for a recomputed one, and a field that is not
named here is missing from the result, where compare.py finds it.

Fields are listed in the order in which Imprint writes them.
"""

from __future__ import annotations

from collections.abc import Iterable

from .design import SURVEY_SETTINGS
from .group_forms import FORMS
from .measures import MEASURES
from .problem import Problem
from .readings import SETTINGS
from .text import Json, fold, quote

DIALECT_FIELDS = ("encoding", "delimiter", "header_line", "decimal", "thousands", "skip_lines", "blank_rows_to")
# The last is counted again, unless an extract lacks the key.
JOIN_FIELDS = ("as", "join", "unmatched", "unmatched_rows")
ERRATUM_FIELDS = ("id", "version", "covers", "data", "text", "hide_old", "kind", "languages")
CHART_SETTINGS = (
    *("kind", "sort", "color", "only", "show", "x", "limit", "highlight", "panels", "counts", "table"),
    *("center", "against", "log", "shapes", "match"),
)


def pick(record: Json, *names: str) -> Json:
    """Return those of the named fields that a record has."""
    return {name: record[name] for name in names if name in record}


def pick_definitions(published: Json) -> Json:
    """Return metrics.json without anything that is computed."""
    if published["format"] != 3:
        raise Problem("metrics.json: this script reads only format 3; use the one that came in the bundle")
    check_distinct([*published["define"], *published["groups"]])
    check_distinct(published["figures"])
    dataset = published["dataset"]
    counts = ("stratum_count", "cluster_count") if "extract" in dataset else ()
    return {
        **pick(published, "format", "report", "version", "date"),
        "dataset": {
            "file": dataset["file"],
            **pick_file(dataset),
            **pick(dataset, "key", "weight", "missing", "require", "where"),
            **({"survey": pick(dataset["survey"], *SURVEY_SETTINGS, *counts)} if "survey" in dataset else {}),
        },
        "tables": {name: pick_file(table) for name, table in published["tables"].items()},
        "columns": {name: pick(entry, *SETTINGS) for name, entry in published.get("columns", {}).items()},
        "joins": {name: pick(join, *JOIN_FIELDS) for name, join in published.get("joins", {}).items()},
        "facts": {name: pick(fact, "type", "value") for name, fact in published["facts"].items()},
        "define": published["define"],
        "groups": {name: pick_group(group) for name, group in published["groups"].items()},
        "order": published["order"],
        "figures": {name: pick_figure(figure) for name, figure in published["figures"].items()},
        "claims": {name: pick(claim, "expression") for name, claim in published.get("claims", {}).items()},
        "errata": [pick(erratum, *ERRATUM_FIELDS) for erratum in published["errata"]],
    }


def pick_file(file: Json) -> Json:
    """Pick how a file is published and written and, if the bundle has only an extract, what that cannot show."""
    picked = {"publish": file["publish"], "dialect": pick(file["dialect"], *DIALECT_FIELDS)}
    if picked["publish"] != "file":
        picked |= pick(file, "salted_sha256")
    if picked["publish"] == "used":
        picked |= pick(file, "rows", "columns")
    if picked["publish"] == "used" and "extract" in file:
        extract = file["extract"]
        picked["extract"] = {"dialect": pick(extract["dialect"], *DIALECT_FIELDS), **pick(extract, "drawn", "clusters")}
    return picked


def pick_group(group: Json) -> Json:
    """Pick the settings of the group's form. An unknown form has none, and is reported when the group is made."""
    form = FORMS.get(group["form"])
    settings = pick(group, "form", *(form.settings if form else ()))
    if "members" in settings:
        settings["members"] = [pick(member, "key", "when") for member in settings["members"]]
    return settings


def pick_figure(figure: Json) -> Json:
    """Pick the settings of the figure's measure. An unknown measure has none, and is reported when it is needed."""
    measure = MEASURES.get(figure["measure"])
    picked = pick(figure, "measure", "grouping", "member_order")
    picked["definition"] = pick(figure["definition"], *(measure.settings if measure else ()))
    if "chart" in figure:
        picked["chart"] = pick(figure["chart"], *CHART_SETTINGS)
    return picked


def check_distinct(names: Iterable[str]) -> None:
    """Refuse names that compare as equal, since the results of one would be taken for the other's."""
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise Problem(f"metrics.json: {quote(name)} is defined twice")
        seen.add(fold(name))
