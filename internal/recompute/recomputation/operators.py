"""The operators of expressions, in tables by their class in Python's syntax tree.

An unknown value spreads as NULL does in SQL: "False and unknown" is false, "True or unknown" is true, and anything
else that takes in an unknown value is unknown.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Sequence
from typing import Any

from .csv_file import Table
from .decimals import Number
from .problem import Problem
from .text import fold
from .values import (
    A,
    B,
    Column,
    Literal,
    Numbers,
    SideCell,
    Truth,
    Truths,
    Value,
    as_numbers,
    as_texts,
    as_truths,
    in_every_row,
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


def arithmetic(function: Callable[[Number, Number], Number]) -> Binary:
    """Make an operator that takes two numbers and gives a number."""
    return lambda table, x, y: Numbers(pairwise(function, as_numbers(table, x), as_numbers(table, y)))


def comparison(function: Callable[[Number, Number], bool]) -> Binary:
    """Make an operator that takes two numbers and gives a condition."""
    return lambda table, x, y: Truths(pairwise(function, as_numbers(table, x), as_numbers(table, y)))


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
    """Compare a cell with a text or a cell as text, and anything else as numbers. "" equals what is unknown."""
    if isinstance(x, Literal):
        x, y = y, x
    if isinstance(x, (Column, SideCell)) and isinstance(y, Literal):
        wanted = fold(y.text)
        if not wanted:
            return [text is None for text in as_texts(table, x)]
        return pairwise(operator.eq, as_texts(table, x), in_every_row(table, wanted))
    if isinstance(x, (Column, SideCell)) and isinstance(y, (Column, SideCell)):
        return pairwise(operator.eq, as_texts(table, x), as_texts(table, y))
    if isinstance(y, Literal) and not fold(y.text):
        return [number is None for number in as_numbers(table, x)]
    return pairwise(operator.eq, as_numbers(table, x), as_numbers(table, y))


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
