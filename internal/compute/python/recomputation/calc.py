"""Working out a calc or a claim, in which a name is a whole figure. All is exact, division too."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from .calc_functions import COMBINING, FUNCTIONS, RANKING, STEPPING, at_member, on_value, settle, voiding
from .decimals import parse_number
from .expressions import unsupported
from .grid import Cell, Grid, combine, derived, single
from .kinds import Kinds
from .operators import find_operator
from .problem import Problem
from .syntax import name_of, text_of
from .text import Json, fold, quote


def equal(x: Any, y: Any) -> bool:
    return fold(x) == fold(y) if isinstance(x, str) else bool(x == y)


UNARY: dict[type[ast.AST], Callable[[Any], object]] = {
    ast.Not: operator.not_,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}

BINARY: dict[type[ast.AST], Callable[[Any, Any], object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda x, y: Fraction(x, y) if y else None,
    ast.Eq: equal,
    ast.NotEq: lambda x, y: not equal(x, y),
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Calculator(NamedTuple):
    figure: Callable[[str], Grid]
    released: Callable[[str, bool], Grid]  # unrounded or, given True, as it was shown
    facts: dict[str, Json]  # by folded name
    kinds: Kinds

    def evaluate(self, node: ast.expr) -> Grid:
        if isinstance(node, ast.Name):
            return self.figure(node.id)
        if isinstance(node, ast.Constant):
            return single(Cell([], parse_number(str(node.value)) if node.kind == "number" else text_of(node)))
        if isinstance(node, (ast.Attribute, ast.Subscript)) and name_of(node.value) == "facts":
            return self.fact(node.attr if isinstance(node, ast.Attribute) else text_of(node.slice))
        if isinstance(node, ast.Subscript):
            grid = self.evaluate(node.value)
            return at_member(grid, next(iter(grid.members)), text_of(node.slice))
        if isinstance(node, ast.UnaryOp):
            return on_value(find_operator(UNARY, node.op))(self.evaluate(node.operand))
        if isinstance(node, ast.BinOp):
            return self.binary(node.left, node.op, node.right)
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            return self.binary(node.left, node.ops[0], node.comparators[0])
        if isinstance(node, ast.BoolOp):
            decisive = isinstance(node.op, ast.Or)
            grids = map(self.evaluate, node.values)
            return reduce(lambda x, y: combine(x, y, lambda a, b: settle(decisive, a, b)), grids)
        if isinstance(node, ast.Call) and node.args:
            return self.call(node)
        raise unsupported(node)

    def fact(self, name: str) -> Grid:
        if fold(name) not in self.facts:
            raise Problem(f"there is no fact {quote(name)}")
        fact = self.facts[fold(name)]
        return single(Cell([], parse_number(fact["value"]) if fact["type"] == "number" else fact["value"]))

    def binary(self, left: ast.expr, op: ast.AST, right: ast.expr) -> Grid:
        function = find_operator(BINARY, op)

        def apply(a: Cell, b: Cell) -> Cell:
            return derived(None if a.value is None or b.value is None else function(a.value, b.value), a, b)

        return combine(self.evaluate(left), self.evaluate(right), apply)

    def call(self, node: ast.Call) -> Grid:
        name, (first, *rest) = name_of(node.func), node.args
        if name == "figure":
            return self.figure(text_of(first))
        if name == "released":
            return self.released(text_of(first), any(keyword.arg == "rounded" for keyword in node.keywords))
        if name not in FUNCTIONS:
            raise Problem(f"calc and claims do not have the function {quote(name)}")
        keys = {keyword.arg or "": text_of(keyword.value) for keyword in node.keywords}
        grid, further = self.evaluate(first), [*map(text_of, rest[:1]), *map(steps_of, rest[1:])]
        groups = [grid.group(text_of(rest[0]))] if rest else [*grid.members]
        for group in groups if name in COMBINING else []:
            grid = voiding(grid, group, self.kinds.is_unranked if name in RANKING else self.kinds.is_net)
        result = FUNCTIONS[name](grid, *further, **keys)
        return voiding(result, groups[0], self.kinds.is_net) if name in STEPPING else result


def steps_of(node: ast.expr) -> int:
    if not isinstance(node, ast.Constant) or node.kind != "number":
        raise unsupported(node)
    return int(str(node.value))


def figures_in(node: ast.AST) -> Iterator[str]:
    """Yield the names of the figures in a calc."""
    if isinstance(node, ast.Name) and node.id != "facts":
        yield node.id
    elif isinstance(node, ast.Call):
        yield from [text_of(node.args[0])] if name_of(node.func) == "figure" else figures_in(node.args[0])
    else:
        for child in ast.iter_child_nodes(node):
            yield from figures_in(child)


def quotations_in(tree: ast.AST) -> Iterator[str]:
    """Yield the cells of releases that a calc quotes."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and name_of(node.func) == "released":
            yield text_of(node.args[0])
