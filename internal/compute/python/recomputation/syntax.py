"""Parsing an expression. The language is a subset of Python's, so Python's parser reads it; it is never run."""

from __future__ import annotations

import ast
import re
import warnings
from functools import cache

from .problem import Problem
from .text import quote


@cache
def parse(source: str) -> ast.expr:
    """Parse an expression, keeping its names and numbers as they are written.

    By itself, ast would round 0.1 to a float and normalise names to NFKC. Here a
    number's Constant holds its digits, and has the kind "number".
    """
    text = f"({source}\n)"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError) as error:
        raise Problem(f"cannot read the expression {quote(source)}") from error
    lines = text.encode("utf-8").splitlines()

    def written(node: ast.expr) -> str:
        line = lines[(node.end_lineno or node.lineno) - 1]
        start = node.col_offset if node.end_lineno == node.lineno else 0
        return line[start : node.end_col_offset].decode("utf-8")

    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = written(node)
        elif isinstance(node, ast.Attribute):
            node.attr = written(node).rpartition(".")[2].strip()
        elif isinstance(node, ast.keyword):
            node.arg = re.split(r"[\s=#]", lines[node.lineno - 1][node.col_offset :].decode("utf-8"))[0]
        elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
            node.value, node.kind = written(node), "number"
    return tree


def name_of(node: ast.expr) -> str:
    """Return the name that a node consists of, or "" if it is anything else."""
    return node.id if isinstance(node, ast.Name) else ""


def text_of(node: ast.expr) -> str:
    """Return the text in quotes that a node consists of."""
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str) or node.kind == "number":
        raise Problem(f"{ast.unparse(node)} stands where a text in quotes is needed")
    return node.value
