"""What an expression can yield, and how one kind of value is read as another.

An expression is worked out for all rows at once, so a value is a list with an entry for each row, or else a text
that is the same in all. In a list, None means unknown: it comes from an empty cell.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Optional, TypeVar, Union

from .csv_file import Table
from .decimals import Number
from .problem import Problem
from .text import fold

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
    """A column of the dataset. It is read as texts or as numbers, depending on what it meets."""

    name: str


@dataclass
class Numbers:
    rows: list[Number | None]


@dataclass
class Truths:
    rows: list[Truth]


Value = Union[Literal, SideCell, Column, Numbers, Truths]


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
    raise Problem("a text or a condition stands where a number is needed")


def as_texts(table: Table, value: Column | SideCell) -> list[str | None]:
    """Return folded cells, with None for the empty ones."""
    if isinstance(value, SideCell):
        return in_every_row(table, fold(value.text) or None)
    return convert(table.column(value.name), lambda cell: fold(cell) or None)
