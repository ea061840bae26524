"""Working out an expression in every row of a table. FUNCTIONS lists what an expression can call."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple, Optional

from .csv_file import Table
from .decimals import Number, parse_number
from .membership import Group
from .operators import BINARY, LOGICAL, UNARY, either, equal, find_operator, negate
from .problem import Problem
from .syntax import name_of, parse
from .text import fold, quote
from .values import Column, Literal, Numbers, SideCell, Truth, Truths, Value, as_numbers, as_truths, in_every_row


class SideRow(NamedTuple):
    """A row of a side table."""

    table: Table
    row: int


Each = Optional[SideRow]  # what the word "each" stands for; None outside a group that is made from a side table


class Interpreter:
    """Evaluates expressions over one table, and each definition only once."""

    def __init__(self, table: Table, define: dict[str, str], group: Callable[[str], Group]) -> None:
        self.table = table
        self.define = {fold(name): source for name, source in define.items()}
        self.group = group  # finds a group by its name
        self.defined: dict[str, Value] = {}

    def condition(self, source: str, each: Each = None) -> list[Truth]:
        return as_truths(self.evaluate(parse(source), each))

    def quantity(self, source: str) -> list[Number | None]:
        return as_numbers(self.table, self.evaluate(parse(source), None))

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
            return Column(name)
        if key not in self.defined:
            self.defined[key] = self.evaluate(parse(self.define[key]), None)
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
    return Truths(interpreter.group(name_of(name)).in_at_least(1))


def call_all(interpreter: Interpreter, each: Each, name: ast.expr) -> Value:
    group = interpreter.group(name_of(name))
    return Truths(group.in_at_least(len(group.keys)))


def call_count(interpreter: Interpreter, each: Each, name: ast.expr) -> Value:
    group = interpreter.group(name_of(name))
    return Numbers([None if place.unknown else len(place.inside) for place in group.places])


class Function(NamedTuple):
    arguments: int
    call: Callable[..., Value]


FUNCTIONS = {
    "column": Function(1, call_column),
    "any": Function(1, call_any),
    "all": Function(1, call_all),
    "count": Function(1, call_count),
}


# The kinds of node in the syntax tree.


def constant(interpreter: Interpreter, node: ast.Constant, each: Each) -> Value:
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
    if not isinstance(right, ast.List) or not right.elts:
        raise Problem("in needs a list of values")
    found = reduce(either, (equal(interpreter.table, left, interpreter.evaluate(item, each)) for item in right.elts))
    return Truths(found if isinstance(op, ast.In) else negate(found))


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


def attribute(interpreter: Interpreter, node: ast.Attribute, each: Each) -> Value:
    """Evaluate each.column."""
    if name_of(node.value) != "each":
        raise unsupported(node)
    return side_cell(node.attr, each)


def subscript(interpreter: Interpreter, node: ast.Subscript, each: Each) -> Value:
    """Evaluate each["column"] or group["key"]."""
    name, key = name_of(node.value), interpreter.text(node.slice, each)
    if name == "each":
        return side_cell(key, each)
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
    ast.Call: call,
    ast.Attribute: attribute,
    ast.Subscript: subscript,
}
