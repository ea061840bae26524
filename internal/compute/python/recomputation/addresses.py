"""The address of a cell: its figure and its keys, written like a dotted TOML key."""

from __future__ import annotations

import ast
import re
import unicodedata
from collections.abc import Iterable

from .syntax import parse
from .text import quote

ADDRESS_PART = re.compile(r""" "(?:[^"\\]|\\.)*" | '[^']*' | [^."']+ """, re.VERBOSE)


def is_name(text: str) -> bool:
    """Tell whether a key needs no quotes in an address."""
    return bool(text) and all(c in "-_" or unicodedata.category(c)[0] in "LMN" for c in text)


def address(figure: str, keys: Iterable[str]) -> str:
    return ".".join(k if is_name(k) else quote(k) for k in [figure, *keys])


def parse_address(text: str) -> list[str]:
    parts = []
    for part in ADDRESS_PART.findall(text.strip()):
        if part.startswith('"'):
            node = parse(part)
            part = str(node.value) if isinstance(node, ast.Constant) else part
        elif part.startswith("'"):
            part = part[1:-1]
        parts.append(part)
    return parts
