"""The operators of expressions, in tables by their class in Python's syntax tree.

An unknown value spreads as NULL does in SQL: "False and unknown" is false, "True or unknown" is true, and anything
else that takes in an unknown value is unknown.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from .csv_file import Table
from .decimals import Number, rounded
from .problem import Problem
from .readings import answers_in
from .text import fold
from .values import (
    CELLS,
    A,
    B,
    Dates,
    Literal,
    Numbers,
    SideCell,
    Truth,
    Truths,
    Value,
    as_dates,
    as_numbers,
    as_spellings,
    as_texts,
    as_truths,
    convert,
    separator_of,
)

Unary = Callable[[Table, Value], Value]
Binary = Callable[[Table, Value, Value], Value]


def pairwise(function: Callable[[Any, Any], B], xs: Sequence[object], ys: Sequence[object]) -> list[B | None]:
    """Combine two values in every row. If one is unknown, so is the result."""
    return [None if x is None or y is None else function(x, y) for x, y in zip(xs, ys)]


def negate(xs: list[Truth]) -> list[Truth]:
    return [None if x is None else not x for x in xs]


def either(xs: list[Truth], ys: list[Truth]) -> list[Truth]:
    return [True if x or y else None if x is None else y for x, y in zip(xs, ys)]


def both(xs: list[Truth], ys: list[Truth]) -> list[Truth]:
    return [False if x is False or y is False else x and y for x, y in zip(xs, ys)]


def arithmetic(function: Callable[[Number, Number], Number | None]) -> Binary:
    """Make an operator that takes two numbers and gives a number."""
    return lambda table, x, y: Numbers(pairwise(function, as_numbers(table, x), as_numbers(table, y)))


def divide(x: Number, y: Number) -> Number | None:
    return rounded(Fraction(x, y), 24) if y else None


def compared(function: Callable[[Number, Number], bool], table: Table, x: Value, y: Value) -> list[Truth]:
    """Compare dates if either side is one, and else numbers."""
    if isinstance(x, Dates) or isinstance(y, Dates):
        return pairwise(function, as_dates(table, x), as_dates(table, y))
    return pairwise(function, as_numbers(table, x), as_numbers(table, y))


def comparison(function: Callable[[Number, Number], bool]) -> Binary:
    """Make an operator that takes two numbers or dates and gives a condition."""
    return lambda table, x, y: Truths(compared(function, table, x, y))


def sign(function: Callable[[Number], Number]) -> Unary:
    """Make an operator that takes one number and gives a number."""
    return lambda table, x: Numbers([None if n is None else function(n) for n in as_numbers(table, x)])


def add(table: Table, x: Value, y: Value) -> Value:
    """Join texts and cells of a side table. Add anything else as numbers."""
    if isinstance(x, Literal) and isinstance(y, Literal):
        return Literal(x.text + y.text)
    if isinstance(x, (Literal, SideCell)) and isinstance(y, (Literal, SideCell)):
        return SideCell(x.text + y.text)
    return arithmetic(operator.add)(table, x, y)


def equal(table: Table, x: Value, y: Value) -> list[Truth]:
    """Compare a cell with a text or a cell as text, and anything else as numbers or dates. "" equals what is unknown."""
    if isinstance(x, Literal):
        x, y = y, x
    if isinstance(y, Literal) and not fold(y.text):
        return [text is None for text in as_texts(table, x)]
    if isinstance(x, CELLS) and isinstance(y, (Literal, *CELLS)):
        return pairwise(operator.eq, as_texts(table, x), as_texts(table, y))
    return compared(operator.eq, table, x, y)


def has_answer(table: Table, answer: str, column: Value) -> list[Truth]:
    """Tell for each row whether an answer is among those in its cell."""
    separator = separator_of(table, column)
    if not separator:
        raise Problem("in needs a list of values, or a column with a separator")

    def lists(cell: str) -> Truth:
        return fold(answer) in map(fold, answers_in(cell, separator)) if cell and fold(answer) else None

    return convert(as_spellings(table, column), lists)


LOGICAL: dict[type[ast.AST], Callable[[list[Truth], list[Truth]], list[Truth]]] = {
    ast.And: both,
    ast.Or: either,
}

UNARY: dict[type[ast.AST], Unary] = {
    ast.Not: lambda _, x: Truths(negate(as_truths(x))),
    ast.UAdd: sign(lambda number: number),
    ast.USub: sign(lambda number: -number),
}

BINARY: dict[type[ast.AST], Binary] = {
    ast.Add: add,
    ast.Sub: arithmetic(operator.sub),
    ast.Mult: arithmetic(operator.mul),
    ast.Div: arithmetic(divide),
    ast.Eq: lambda table, x, y: Truths(equal(table, x, y)),
    ast.NotEq: lambda table, x, y: Truths(negate(equal(table, x, y))),
    ast.Lt: comparison(operator.lt),
    ast.LtE: comparison(operator.le),
    ast.Gt: comparison(operator.gt),
    ast.GtE: comparison(operator.ge),
}


def find_operator(operators: dict[type[ast.AST], A], node: ast.AST) -> A:
    if type(node) not in operators:
        raise Problem(f"reports do not have the operator {type(node).__name__}")
    return operators[type(node)]
