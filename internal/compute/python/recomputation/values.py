"""What an expression can yield, and how one kind of value is read as another.

An expression is worked out for all rows at once, so a value is a list with an entry for each row, or else a text
that is the same in all. In a list, None means unknown: it comes from an empty cell.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Optional, TypeVar, Union

from .csv_file import Table
from .dates import show_date
from .decimals import Number, show
from .problem import Problem
from .text import BLANK, fold

A = TypeVar("A")
B = TypeVar("B")
Truth = Optional[bool]


@dataclass
class Literal:
    """A text in quotes, or several that + has joined."""

    text: str


@dataclass
class SideCell:
    """A cell of a side table, with that table and column as its source. Text joined to such a cell has no source."""

    text: str
    source: tuple[Table, str] | None = None


@dataclass
class Column:
    """A column of the dataset. It is read as texts, numbers or dates, depending on what it meets."""

    name: str


@dataclass
class Numbers:
    rows: list[Number | None]


@dataclass
class Truths:
    rows: list[Truth]


@dataclass
class Dates:
    rows: list[int | None]


@dataclass
class Nothing:
    """None, as one side of "if"."""


@dataclass
class Choice:
    """One of two texts or cells in each row. Like a column, it is read as what it meets, and each way only once."""

    condition: list[Truth]
    sides: tuple[Value, Value]
    known: dict[object, list[Any]] = field(default_factory=dict)

    def read(self, table: Table, reader: Callable[[Table, Value], list[A]]) -> list[A | None]:
        if reader not in self.known:
            xs, ys = (in_every_row(table, None) if side == Nothing() else reader(table, side) for side in self.sides)
            self.known[reader] = [None if c is None else x if c else y for c, x, y in zip(self.condition, xs, ys)]
        return self.known[reader]


Value = Union[Literal, SideCell, Column, Choice, Numbers, Dates, Truths, Nothing]
CELLS = (Column, SideCell, Choice)  # what can be compared as text


def convert(values: Sequence[A], function: Callable[[A], B]) -> list[B]:
    """Apply a function to every value, calling it once for each distinct one."""
    results = {value: function(value) for value in dict.fromkeys(values)}
    return [results[value] for value in values]


def in_every_row(table: Table, value: A) -> list[A]:
    return [value] * len(table.lines)


def as_truths(value: Value) -> list[Truth]:
    if not isinstance(value, Truths):
        raise Problem("a number or a text stands where a condition is needed")
    return value.rows


def as_numbers(table: Table, value: Value) -> list[Number | None]:
    if isinstance(value, Numbers):
        return value.rows
    if isinstance(value, Column):
        name = value.name
        return convert(table.column(name), lambda cell: table.number(name, cell))
    if isinstance(value, SideCell) and value.source:
        side_table, name = value.source
        return in_every_row(table, side_table.number(name, value.text))
    if isinstance(value, Choice):
        return value.read(table, as_numbers)
    raise Problem("a text, a date or a condition stands where a number is needed")


def as_dates(table: Table, value: Value) -> list[int | None]:
    if isinstance(value, Dates):
        return value.rows
    if isinstance(value, Column):
        name = value.name
        return convert(table.column(name), lambda cell: table.date(name, cell))
    if isinstance(value, SideCell) and value.source:
        side_table, name = value.source
        return in_every_row(table, side_table.date(name, value.text))
    if isinstance(value, Choice):
        return value.read(table, as_dates)
    raise Problem("a text, a number or a condition stands where a date is needed")


def as_spellings(table: Table, value: Value) -> list[str]:
    """Return the values as the keys of members are written, with "" for the unknown ones."""
    if isinstance(value, Column):
        return table.column(value.name)
    if isinstance(value, (Literal, SideCell)):
        return in_every_row(table, value.text.strip(BLANK))
    if isinstance(value, Choice):
        return [text or "" for text in value.read(table, as_spellings)]
    if isinstance(value, Dates):
        return convert(value.rows, lambda day: "" if day is None else show_date(day))
    return convert(as_numbers(table, value), lambda number: "" if number is None else show(number, None))


def as_texts(table: Table, value: Value) -> list[str | None]:
    """Return cells as they are compared, with None for the empty ones."""
    form = compared_by(table, value)
    return convert(as_spellings(table, value), lambda cell: form(cell) or None)


def compared_by(table: Table, value: Value) -> Callable[[str], str]:
    return table.compared_by(value.name) if isinstance(value, Column) else fold


def separator_of(table: Table, value: Value) -> str:
    """Return what stands between the answers in a cell, or "" if a cell is one answer."""
    return str(table.reading(value.name).get("separator", "")) if isinstance(value, Column) else ""
