"""The forms of group that a report can define. FORMS, at the end, lists them by name."""

from __future__ import annotations

import heapq
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import compress
from typing import NamedTuple

from .csv_file import Table
from .dataset import Dataset
from .dates import parse_date, show_date
from .decimals import parse_number
from .expressions import Interpreter
from .kinds import ALL
from .membership import NO_MEMBER, Group, Place, Values, disjoint, overlapping
from .naming import Names, name_values
from .periods import Periods, step_of
from .problem import Problem
from .readings import answers_in, expand
from .text import BLANK, Json, fold
from .values import Column, as_dates, as_spellings, convert, in_every_row, separator_of


def members_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """The members are listed, each with its condition."""
    members = settings["members"]
    places = overlapping(interpreter.condition(member["when"]) for member in members)
    return Group([member["key"] for member in members], places)


def values_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """A member for each value of a column or definition: those in "order", or else those in a figure's base."""
    table, value = dataset.table, interpreter.named(settings["values"])
    separator = separator_of(table, value)
    answers = convert(as_spellings(table, value), lambda cell: answers_in(cell, separator) if cell else None)
    values = Values(answers, parse_number, False, settings.get("nets", []))
    if isinstance(value, Column):
        is_public = dataset.is_lent_in_public(value.name)
        values = values._replace(number=partial(table.sorting_number, value.name), is_public=is_public)
    if "order" not in settings:
        return keyed_by(values, name_values("", settings, dataset, [(values, dataset.counted)]))
    group = keyed_by(values, Names([key.strip(BLANK) for key in settings["order"]], settings.get("other", "")))
    return replace(group, values=None, findings={"members": [{"key": key} for key in group.without_nets().keys]})


def keyed_by(values: Values, names: Names) -> Group:
    """Make the group that has these members. Without other, a row with any further value is a stray."""
    keys = [*names.keys, names.other] if names.other else names.keys
    positions = {fold(key): i for i, key in enumerate(keys)}
    nets = {len(keys) + i: {*map(fold, net["members"])} for i, net in enumerate(values.nets)}

    @cache
    def place(answers: tuple[str, ...]) -> tuple[Place, bool]:
        inside = frozenset(positions.get(fold(answer), len(names.keys)) for answer in answers)
        known = inside - {len(keys)}
        named = {*map(fold, answers), *(fold(keys[i]) for i in known)}  # a net lists answers, or the member other
        return Place(known | {i for i, net in nets.items() if net & named}, frozenset()), len(keys) in inside

    unknown = Place(frozenset(), frozenset(range(len(keys) + len(nets)))), False
    placed = [unknown if answers is None else place(tuple(answers)) for answers in values.answers]
    strays = [row for row, (_, stray) in enumerate(placed) if stray]
    keys = [*keys, *(net["key"] for net in values.nets)]
    return Group(keys, [place for place, _ in placed], values=values, strays=strays, nets=len(nets))


def periods_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """A member for each period from the first covered day to the last, or for each of a cycle."""
    days = as_dates(dataset.table, interpreter.value(settings["periods"]))
    counted = list(compress(days, dataset.counted))
    known = [day for day in counted if day is not None]
    first = parse_date(settings.get("from_day", "")) or min(known)
    last = parse_date(settings.get("to_day", "")) or max(known)
    if known and (min(known) < first or max(known) > last):
        raise Problem("a row lies outside the days that the data covers")
    periods = Periods(step_of(settings), range(first, last + 1), counted)
    keys = periods.keys()
    positions = {key: i for i, key in enumerate(keys)}
    members = convert(days, lambda day: None if day is None else positions.get(periods.key(day), NO_MEMBER))
    findings = describe_periods(settings, periods, dataset.min_count > 0)
    return Group(keys, disjoint(len(keys), members), findings, periods=periods)


def describe_periods(settings: Json, periods: Periods, is_private: bool) -> Json:
    """Describe the members and the covered days. Of private rows, only days that the author has written are told."""
    days = [show_date(periods.covered[0]), show_date(periods.covered[-1])]
    is_told = not is_private or ("from_day" in settings and "to_day" in settings)
    keys = periods.keys()
    return ({"days": days} if is_told else {}) | {"members": [{"key": key} for key in keys]}


def columns_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """A member for each column. Each holds every row."""
    keys = []
    for name in settings["columns"]:
        home, own = dataset.table.home(name)
        lender = [join["as"] + "." for file, join in dataset.joins.items() if dataset.sides.tables[file] is home]
        keys += ["".join([*lender, column]) for column in expand(own, home.header)]
    everywhere = Place(frozenset(range(len(keys))), frozenset())
    return Group(keys, in_every_row(dataset.table, everywhere), {"members": [{"key": key} for key in keys]})


def banner_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """The member for all rows. Each figure adds those of the banner's groups, as its base has them."""
    return Group([ALL], disjoint(1, in_every_row(dataset.table, 0)))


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
    strays = [row for row, member in enumerate(members) if member == NO_MEMBER]
    return Group(keys, disjoint(len(keys), members), findings, strays=strays)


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
    return one_row_each(rows, [describe_member(settings, dataset.table, dataset.key, row) for row in rows], dataset)


def rows_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """A member for each row, keyed by its number among them."""
    among = interpreter.condition(settings.get("among", "True"))
    rows = [row for row, is_counted in enumerate(dataset.counted) if is_counted and among[row]]
    members = [describe_member(settings, dataset.table, [], row) | {"key": str(i + 1)} for i, row in enumerate(rows)]
    return one_row_each(rows, members, dataset)


def one_row_each(rows: list[int], members: list[Json], dataset: Dataset) -> Group:
    """Make the group in which each member holds one of some rows."""
    positions: list[int | None] = [NO_MEMBER] * len(dataset.counted)
    for position, row in enumerate(rows):
        positions[row] = position
    findings = {"members": members} if members else {}
    return Group([member["key"] for member in members], disjoint(len(rows), positions), findings)


def each_group(settings: Json, dataset: Dataset, interpreter: Interpreter) -> Group:
    """A member for each row of a side table, keyed by its first column."""
    side_rows = list(dataset.sides.rows(settings))
    members = [describe_member(settings, table, table.header[:1], row) for table, row in side_rows]
    places = overlapping(interpreter.condition(settings["when"], each) for each in side_rows)
    return Group([member["key"] for member in members], places, {"members": members})


def describe_member(settings: Json, table: Table, key: list[str], row: int) -> Json:
    """Describe the member that a row stands for, as metrics.json does."""
    member: Json = {"key": " ".join(table.column(name)[row] for name in key)}
    attributes = {name: table.column(name)[row] for name in sorted(settings.get("attributes", []))}
    if attributes:
        member["attributes"] = attributes
    links = {name: table.column(column)[row] for name, column in settings.get("links", {}).items()}
    if any(links.values()):
        member["links"] = {name: link for name, link in links.items() if link}
    return member


def shown_columns(settings: Json) -> list[str]:
    """List the columns that a member of one row shows."""
    return [*settings.get("attributes", []), *settings.get("links", {}).values()]


class Form(NamedTuple):
    """A form of group. Each of its functions is given the settings of one group."""

    settings: tuple[str, ...]  # the fields that define such a group, in the order of metrics.json
    make: Callable[[Json, Dataset, Interpreter], Group]
    expressions: Callable[[Json], list[str]] = lambda settings: []
    columns: Callable[[Json], list[str]] = lambda settings: []  # of the dataset, named outside any expression
    names: Callable[[Json], list[str]] = lambda settings: []  # the same for definitions and groups


FORMS = {
    "members": Form(
        ("members",),
        members_group,
        expressions=lambda settings: [member["when"] for member in settings["members"]],
    ),
    "values": Form(
        ("values", "order", "other", "min_rows", "nets"),
        values_group,
        columns=lambda settings: [settings["values"]],
        names=lambda settings: [settings["values"]],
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
        columns=shown_columns,
    ),
    "rows": Form(
        ("rows", "among", "attributes", "links"),
        rows_group,
        expressions=lambda settings: [settings.get("among", "True")],
        columns=shown_columns,
    ),
    "each": Form(
        ("each", "only", "when", "attributes", "links"),
        each_group,
        expressions=lambda settings: [settings.get("only", "True"), settings["when"]],
    ),
    "periods": Form(
        ("periods", "step", "week_start", "year_start", "from_day", "to_day"),
        periods_group,
        expressions=lambda settings: [settings["periods"]],
    ),
    "columns": Form(
        ("columns",),
        columns_group,
        columns=lambda settings: settings["columns"],
    ),
    "banner": Form(
        ("banner",),
        banner_group,
        names=lambda settings: settings["banner"],
    ),
}
