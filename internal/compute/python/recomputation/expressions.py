"""Working out an expression in every row of a table. FUNCTIONS lists what an expression can call."""

from __future__ import annotations

import ast
from collections.abc import Callable
from datetime import date
from functools import reduce
from typing import Any, NamedTuple, Optional

from .csv_file import Table
from .dates import parse_date
from .decimals import Number, parse_number
from .membership import Group
from .operators import BINARY, LOGICAL, UNARY, either, equal, find_operator, has_answer, negate, pairwise, sign
from .problem import Problem
from .statistics import APPROXIMATE
from .syntax import name_of, parse
from .text import Json, fold, quote
from .values import (
    Choice,
    Column,
    Dates,
    Literal,
    Nothing,
    Numbers,
    SideCell,
    Truth,
    Truths,
    Value,
    as_dates,
    as_numbers,
    as_truths,
    convert,
    in_every_row,
)


class SideRow(NamedTuple):
    """A row of a side table."""

    table: Table
    row: int


Each = Optional[SideRow]  # what the word "each" stands for; None outside a group that is made from a side table


class Interpreter:
    """Evaluates expressions over one table, and each definition only once."""

    def __init__(self, table: Table, definitions: Json, group: Callable[[str], Group], bound: dict[str, str]) -> None:
        self.table = table
        self.define = {fold(name): source for name, source in definitions["define"].items()}
        self.facts = {fold(name): fact for name, fact in definitions["facts"].items()}
        self.joined = {fold(join["as"]) for join in definitions.get("joins", {}).values()}
        self.bound = bound  # the column that each group of columns stands for, by its folded name
        self.group = group  # finds a group by its name
        self.defined: dict[str, Value] = {}

    def condition(self, source: str, each: Each = None) -> list[Truth]:
        return as_truths(self.evaluate(parse(source), each))

    def value(self, source: str) -> Value:
        return self.evaluate(parse(source), None)

    def quantity(self, source: str) -> list[Number | None]:
        return as_numbers(self.table, self.value(source))

    def text(self, node: ast.expr, each: Each) -> str:
        """Evaluate the name of a column or the key of a member, which is the same in all rows."""
        value = self.evaluate(node, each)
        if not isinstance(value, (Literal, SideCell)):
            raise Problem(f"{ast.unparse(node)} cannot name a column or a member")
        return value.text

    def named(self, name: str) -> Value:
        """Return the value of a definition. Any other name is a column's."""
        key = fold(name)
        if key not in self.define:
            return Column(self.bound.get(key, name))
        if key not in self.defined:
            self.defined[key] = self.value(self.define[key])
        return self.defined[key]

    def evaluate(self, node: ast.expr, each: Each) -> Value:
        if type(node) not in NODES:
            raise unsupported(node)
        return NODES[type(node)](self, node, each)


def unsupported(node: ast.expr) -> Problem:
    return Problem(f"{ast.unparse(node)} is not an expression that reports have")


# Functions. Each is given its arguments unevaluated, since some are names of groups.


def call_column(interpreter: Interpreter, each: Each, name: ast.expr) -> Value:
    return Column(interpreter.text(name, each))


def call_any(interpreter: Interpreter, each: Each, name: ast.expr) -> Value:
    return Truths(interpreter.group(name_of(name)).without_nets().in_at_least(1))


def call_all(interpreter: Interpreter, each: Each, name: ast.expr) -> Value:
    group = interpreter.group(name_of(name)).without_nets()
    return Truths(group.in_at_least(len(group.keys)))


def call_count(interpreter: Interpreter, each: Each, name: ast.expr) -> Value:
    group = interpreter.group(name_of(name)).without_nets()
    return Numbers([None if place.unknown else len(place.inside) for place in group.places])


def call_abs(interpreter: Interpreter, each: Each, x: ast.expr) -> Value:
    return sign(lambda number: max(number, -number))(interpreter.table, interpreter.evaluate(x, each))


def call_approximate(name: str) -> Callable[..., Value]:
    def call_function(interpreter: Interpreter, each: Each, x: ast.expr) -> Value:
        numbers = as_numbers(interpreter.table, interpreter.evaluate(x, each))
        return Numbers(convert(numbers, lambda number: None if number is None else APPROXIMATE[name](number)))

    return call_function


def call_date(interpreter: Interpreter, each: Each, x: ast.expr) -> Dates:
    value = interpreter.evaluate(x, each)
    if isinstance(value, Literal):
        return written_date(interpreter.table, value.text)
    return Dates(as_dates(interpreter.table, value))


def written_date(table: Table, text: str) -> Dates:
    day = parse_date(text)
    if day is None:
        raise Problem(f"{quote(text)} is not a day")
    return Dates(in_every_row(table, day))


def part_of_date(part: Callable[[date], int]) -> Callable[..., Value]:
    def call_part(interpreter: Interpreter, each: Each, x: ast.expr) -> Value:
        days = call_date(interpreter, each, x).rows
        return Numbers(convert(days, lambda day: None if day is None else part(date.fromordinal(day))))

    return call_part


def call_days(interpreter: Interpreter, each: Each, x: ast.expr, y: ast.expr) -> Value:
    first, last = call_date(interpreter, each, x), call_date(interpreter, each, y)
    return Numbers(pairwise(lambda a, b: b - a, first.rows, last.rows))


class Function(NamedTuple):
    arguments: int
    call: Callable[..., Value]


FUNCTIONS = {
    "column": Function(1, call_column),
    "any": Function(1, call_any),
    "all": Function(1, call_all),
    "count": Function(1, call_count),
    "abs": Function(1, call_abs),
    "date": Function(1, call_date),
    "year": Function(1, part_of_date(lambda day: day.year)),
    "month": Function(1, part_of_date(lambda day: day.month)),
    "days": Function(2, call_days),
    **{name: Function(1, call_approximate(name)) for name in APPROXIMATE},
}


# The kinds of node in the syntax tree.


def constant(interpreter: Interpreter, node: ast.Constant, each: Each) -> Value:
    if node.value is None:
        return Nothing()
    if isinstance(node.value, bool):
        return Truths(in_every_row(interpreter.table, node.value))
    if isinstance(node.value, str) and node.kind != "number":
        return Literal(node.value)
    number = parse_number(str(node.value))
    if number is None:
        raise Problem(f"{node.value!r} is not a plain number")
    return Numbers(in_every_row(interpreter.table, number))


def identifier(interpreter: Interpreter, node: ast.Name, each: Each) -> Value:
    return interpreter.named(node.id)


def logical(interpreter: Interpreter, node: ast.BoolOp, each: Each) -> Value:
    operands = (as_truths(interpreter.evaluate(operand, each)) for operand in node.values)
    return Truths(reduce(find_operator(LOGICAL, node.op), operands))


def unary(interpreter: Interpreter, node: ast.UnaryOp, each: Each) -> Value:
    return find_operator(UNARY, node.op)(interpreter.table, interpreter.evaluate(node.operand, each))


def binary(interpreter: Interpreter, node: ast.BinOp, each: Each) -> Value:
    left, right = interpreter.evaluate(node.left, each), interpreter.evaluate(node.right, each)
    return find_operator(BINARY, node.op)(interpreter.table, left, right)


def compare(interpreter: Interpreter, node: ast.Compare, each: Each) -> Value:
    if len(node.ops) != 1:
        raise unsupported(node)
    left, op, right = interpreter.evaluate(node.left, each), node.ops[0], node.comparators[0]
    if not isinstance(op, (ast.In, ast.NotIn)):
        return find_operator(BINARY, op)(interpreter.table, left, interpreter.evaluate(right, each))
    if isinstance(right, ast.List) and right.elts:
        items = (interpreter.evaluate(item, each) for item in right.elts)
        found = reduce(either, (equal(interpreter.table, left, item) for item in items))
    else:
        found = has_answer(interpreter.table, interpreter.text(node.left, each), interpreter.evaluate(right, each))
    return Truths(found if isinstance(op, ast.In) else negate(found))


def conditional(interpreter: Interpreter, node: ast.IfExp, each: Each) -> Value:
    sides = interpreter.evaluate(node.body, each), interpreter.evaluate(node.orelse, each)
    choice = Choice(as_truths(interpreter.evaluate(node.test, each)), sides)
    if any(isinstance(side, Dates) for side in sides):
        return Dates(as_dates(interpreter.table, choice))
    if any(isinstance(side, Numbers) for side in sides):
        return Numbers(as_numbers(interpreter.table, choice))
    return choice


def call(interpreter: Interpreter, node: ast.Call, each: Each) -> Value:
    name = name_of(node.func)
    if name not in FUNCTIONS:
        raise Problem(f"reports do not have the function {quote(name)}")
    if node.keywords or len(node.args) != FUNCTIONS[name].arguments:
        raise unsupported(node)
    return FUNCTIONS[name].call(interpreter, each, *node.args)


def side_cell(column: str, each: Each) -> Value:
    if each is None:
        raise Problem("each is used outside a group made from a side table")
    return SideCell(each.table.column(column)[each.row], (each.table, column))


def fact(interpreter: Interpreter, name: str) -> Value:
    if fold(name) not in interpreter.facts:
        raise Problem(f"there is no fact {quote(name)}")
    kind, value = interpreter.facts[fold(name)]["type"], interpreter.facts[fold(name)]["value"]
    if kind == "number":
        return Numbers(in_every_row(interpreter.table, parse_number(value)))
    return written_date(interpreter.table, value) if kind == "date" else Literal(value)


def qualified(interpreter: Interpreter, owner: str, name: str, each: Each) -> Value | None:
    """Evaluate a cell of each, a fact, or a column of a joined table. Return None for any other owner."""
    if owner == "each":
        return side_cell(name, each)
    if owner == "facts":
        return fact(interpreter, name)
    return Column(f"{owner}.{name}") if fold(owner) in interpreter.joined else None


def attribute(interpreter: Interpreter, node: ast.Attribute, each: Each) -> Value:
    value = qualified(interpreter, name_of(node.value), node.attr, each)
    if value is None:
        raise unsupported(node)
    return value


def subscript(interpreter: Interpreter, node: ast.Subscript, each: Each) -> Value:
    """Evaluate group["key"], or what a dot could not spell."""
    name, key = name_of(node.value), interpreter.text(node.slice, each)
    value = qualified(interpreter, name, key, each)
    if value is not None:
        return value
    group = interpreter.group(name)
    keys = [fold(member) for member in group.keys]
    if fold(key) not in keys:
        raise Problem(f"{name} has no member {quote(key)}")
    return Truths(group.in_member(keys.index(fold(key))))


NODES: dict[type[ast.expr], Callable[[Interpreter, Any, Each], Value]] = {
    ast.Constant: constant,
    ast.Name: identifier,
    ast.BoolOp: logical,
    ast.UnaryOp: unary,
    ast.BinOp: binary,
    ast.Compare: compare,
    ast.IfExp: conditional,
    ast.Call: call,
    ast.Attribute: attribute,
    ast.Subscript: subscript,
}
