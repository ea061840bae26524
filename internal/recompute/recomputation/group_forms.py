"""The forms of group that a report can define. FORMS, at the end, lists them by name."""

from __future__ import annotations

import heapq
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

from .csv_file import Table
from .dataset import Dataset
from .expressions import Interpreter
from .membership import NO_MEMBER, Group, Place, disjoint, overlapping
from .text import BLANK, Json, fold
from .values import convert


def members_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """The members are listed, each with its condition."""
    members = settings["members"]
    places = overlapping(interpreter.condition(member["when"]) for member in members)
    return Group([member["key"] for member in members], places)


def values_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """A member for each value of a column: those in "order", or else those that occur in a figure's base."""
    cells = dataset.table.column(settings["values"])

    def place_rows(keys: list[str]) -> list[Place]:
        positions = {fold(key): i for i, key in enumerate(keys)}
        return disjoint(len(keys), convert(cells, lambda cell: positions.get(fold(cell), NO_MEMBER) if cell else None))

    def for_base(base: list[bool]) -> Group:
        keys = distinct_values(dataset, cells, base)
        return Group(keys, place_rows(keys), for_base=for_base)

    if "order" not in settings:
        return for_base(dataset.counted)
    keys = [key.strip(BLANK) for key in settings["order"]]
    return Group(keys, place_rows(keys), {"members": [{"key": key} for key in keys]}, must_cover_base=True)


def distinct_values(dataset: Dataset, cells: list[str], base: list[bool]) -> list[str]:
    """List the filled values in the base, each in its commonest spelling. They sort as numbers if all are."""
    counts: Counter[str] = Counter()
    for cell, weight in compress(zip(cells, dataset.weights), base):
        counts[cell] += weight
    spellings: dict[str, str] = {}
    for cell in sorted(filter(None, counts), key=lambda cell: (-counts[cell], cell)):
        spellings.setdefault(fold(cell), cell)
    keys = sorted(spellings.values())
    if all(dataset.table.parse_number(key) is not None for key in keys):
        keys.sort(key=lambda key: dataset.table.parse_number(key) or 0)
    return keys


def bins_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """A member for each bound in "from". It holds the numbers from that bound up to, but without, the next."""
    keys, numbers = settings["from"], interpreter.quantity(settings["bins"])
    bounds = [Fraction(key) for key in keys]
    # Below the first bound, this gives -1, which is NO_MEMBER.
    members = convert(numbers, lambda number: None if number is None else bisect_right(bounds, number) - 1)
    findings: Json = {}
    if all(number is None or number.denominator == 1 for number in [*bounds, *compress(numbers, dataset.counted)]):
        findings["whole"] = True
    findings["members"] = [{"key": key} for key in keys]
    return Group(keys, disjoint(len(keys), members), findings, must_cover_base=True)


def top_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """A member for each of the rows with the smallest "sort". Ties stay in the file's order."""
    numbers = interpreter.quantity(settings["sort"])
    among = interpreter.condition(settings.get("among", "True"))
    ranked = (
        (number, row)
        for row, number in enumerate(numbers)
        if number is not None and among[row] and dataset.counted[row]
    )
    rows = [row for _, row in heapq.nsmallest(settings["top"], ranked)]
    positions: list[int | None] = [NO_MEMBER] * len(numbers)
    for position, row in enumerate(rows):
        positions[row] = position
    members = [describe_member(settings, dataset.table, dataset.settings["key"], row) for row in rows]
    findings = {"members": members} if members else {}
    return Group([member["key"] for member in members], disjoint(len(rows), positions), findings)


def each_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """A member for each row of a side table, keyed by its first column."""
    side_rows = list(dataset.sides.rows(settings))
    members = [describe_member(settings, table, table.header[0], row) for table, row in side_rows]
    places = overlapping(interpreter.condition(settings["when"], each) for each in side_rows)
    return Group([member["key"] for member in members], places, {"members": members})


def describe_member(settings: Json, table: Table, key_column: str, row: int) -> Json:
    """Describe the member that a row stands for, as metrics.json does."""
    member: Json = {"key": table.column(key_column)[row]}
    attributes = {name: table.column(name)[row] for name in sorted(settings.get("attributes", []))}
    if attributes:
        member["attributes"] = attributes
    links = {name: table.column(column)[row] for name, column in settings.get("links", {}).items()}
    if any(links.values()):
        member["links"] = {name: link for name, link in links.items() if link}
    return member


class Form(NamedTuple):
    """A form of group. Each of its functions is given the settings of one group."""

    settings: tuple[str, ...]  # the fields that define such a group, in the order of metrics.json
    make: Callable[[Json, Dataset, Interpreter], Group]
    expressions: Callable[[Json], list[str]] = lambda settings: []
    columns: Callable[[Json], list[str]] = lambda settings: []  # of the dataset, named outside any expression


FORMS = {
    "members": Form(
        ("members",),
        members_group,
        expressions=lambda settings: [member["when"] for member in settings["members"]],
    ),
    "values": Form(
        ("values", "order"),
        values_group,
        columns=lambda settings: [settings["values"]],
    ),
    "bins": Form(
        ("bins", "from"),
        bins_group,
        expressions=lambda settings: [settings["bins"]],
    ),
    "top": Form(
        ("top", "sort", "among", "attributes", "links"),
        top_group,
        expressions=lambda settings: [settings["sort"], settings.get("among", "True")],
        columns=lambda settings: [*settings.get("attributes", []), *settings.get("links", {}).values()],
    ),
    "each": Form(
        ("each", "only", "when", "attributes", "links"),
        each_group,
        expressions=lambda settings: [settings.get("only", "True"), settings["when"]],
    ),
}
