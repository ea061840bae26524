"""Check this bundle, and recompute its figures from its CSV files.

    python3 recompute.py --input . --output ../rebuilt

The script checks every file against SHA256SUMS. From metrics.json it takes only
the definitions and the way each CSV file is written; it works out the members of
each group and every cell again, and writes metrics.json, tables/*.csv and
charts/*.svg to the output folder.

Exit status: 0 if all agrees, 1 if anything differs, 2 for wrong usage.

It needs Python 3.9 or later and nothing else. It reads nothing outside the input
folder, and it never runs the definitions as code: it parses and interprets them.
"""

from __future__ import annotations

import argparse
import ast
import codecs
import copy
import csv
import hashlib
import heapq
import html
import io
import json
import math
import operator
import os
import re
import sys
import unicodedata
import warnings
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, reduce
from itertools import compress, product
from pathlib import Path
from typing import Any, NamedTuple, Optional, TypeVar, Union

Json = dict[str, Any]
Number = Union[int, Fraction]
Truth = Optional[bool]  # None is unknown
A = TypeVar("A")
B = TypeVar("B")


class Problem(Exception):
    """Something is wrong with the bundle."""


# Text and numbers

BLANK = " \t\r\n\u00a0\u3000"
ADDRESS_PART = re.compile(r""" "(?:[^"\\]|\\.)*" | '[^']*' | [^."']+ """, re.VERBOSE)
NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?0*[0-9]{1,3})?")


def fold(text: str) -> str:
    """Return the form in which names, cells and keys are compared."""
    composed = unicodedata.normalize("NFC", text.strip(BLANK))
    return unicodedata.normalize("NFC", composed.casefold())


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def parse_number(text: str, decimal: str = ".", thousands: str = "") -> Number | None:
    """Read an exact number, or return None if the text is not one."""
    whole, mark, fraction = text.partition(decimal)
    if thousands:
        separator = "[ \u00a0\u202f]" if thousands == " " else re.escape(thousands)
        if re.fullmatch(f"[+-]?[0-9]{{1,3}}({separator}[0-9]{{3}})+", whole):
            whole = re.sub(separator, "", whole)
    plain = f"{whole}.{fraction}" if mark else whole
    if "." in whole or not NUMBER.fullmatch(plain):
        return None
    number = Fraction(plain)
    return number.numerator if number.denominator == 1 else number


def show(number: Number, places: int | None) -> str:
    """Round half away from zero. Without places, write the number in full."""
    if places is None:
        enough = range(number.denominator.bit_length())
        places = next((p for p in enough if 10**p % number.denominator == 0), 20)
    units = math.floor(abs(number) * 10**places + Fraction(1, 2))
    whole, fraction = divmod(units, 10**places)
    sign = "-" if number < 0 and units else ""
    return f"{sign}{whole}.{fraction:0{places}}" if places else f"{sign}{whole}"


def convert(values: Sequence[A], function: Callable[[A], B]) -> list[B]:
    """Apply a function to every value, calling it once for each distinct one."""
    results = {value: function(value) for value in dict.fromkeys(values)}
    return [results[value] for value in values]


def is_name(text: str) -> bool:
    """Tell whether a key needs no quotes in an address."""
    return bool(text) and all(c in "-_" or unicodedata.category(c)[0] in "LMN" for c in text)


def address(figure: str, keys: Iterable[str]) -> str:
    return ".".join(k if is_name(k) else quote(k) for k in [figure, *keys])


def parse_address(text: str) -> list[str]:
    parts = []
    for part in ADDRESS_PART.findall(text):
        if part.startswith('"'):
            node = parse(part)
            part = str(node.value) if isinstance(node, ast.Constant) else part
        elif part.startswith("'"):
            part = part[1:-1]
        parts.append(part)
    return parts


# The bundle's files

BUNDLE_ZIP = re.compile(r"[^/]+-v[0-9]+\.[0-9]+[^/]*\.zip")


def native(name: str) -> str:
    """Spell a file name so that it reaches the disk as UTF-8 in any locale."""
    return os.fsdecode(name.encode("utf-8"))


def locate(root: Path, name: str) -> Path:
    """Find a regular file inside the bundle, following no link."""
    path = root
    for part in name.split("/"):
        if part in ("", ".", "..") or "\\" in part or Path(part).drive:
            raise Problem(f"{name}: the path leaves the bundle")
        path = path / native(part)
        if path.is_symlink():
            raise Problem(f"{name}: a bundle holds no links, so this one is not read")
    if not path.is_file():
        raise Problem(f"{name}: the file is missing")
    return path


def sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def files_in(folder: Path, prefix: str = "") -> Iterator[str]:
    for path in sorted(folder.iterdir()):
        name = prefix + os.fsencode(path.name).decode("utf-8", "replace")
        if path.name in (".DS_Store", "__pycache__"):
            continue
        if not path.is_symlink() and path.is_dir():
            yield from files_in(path, name + "/")
        else:
            yield name


def check_hashes(root: Path) -> Iterator[str]:
    """Name each file that is changed, missing or not listed."""
    listed = {"SHA256SUMS"}
    sums = locate(root, "SHA256SUMS").read_text("utf-8", "replace")
    for number, line in enumerate(sums.rstrip("\n").split("\n"), 1):
        match = re.fullmatch(r"([0-9a-f]{64}) [ *](.+)", line)
        if not match:
            yield f"SHA256SUMS:{number}: the line is not a hash and a file name"
            continue
        digest, name = match.groups()
        listed.add(unicodedata.normalize("NFC", name))
        try:
            if sha256(locate(root, name)) != digest:
                yield f"{name}: the file has changed; its hash is not the listed one"
        except (Problem, OSError) as problem:
            yield str(problem)
    for name in files_in(root):
        known = unicodedata.normalize("NFC", name) in listed
        # "imprint build" writes to public/, which no bundle has and no figure reads.
        if not (known or BUNDLE_ZIP.fullmatch(name) or name.startswith("public/")):
            yield f"{name}: the file is not listed in SHA256SUMS; move it away"


# CSV files

# metrics.json names encodings as the WHATWG Encoding Standard does.
CODECS = {
    "big5": "big5hkscs",
    "euc-kr": "cp949",
    "gbk": "gb18030",
    "iso-8859-8-i": "iso-8859-8",
    "shift_jis": "cp932",
    "windows-874": "cp874",
    "x-mac-cyrillic": "mac-cyrillic",
}
BOMS = {"utf-8": codecs.BOM_UTF8, "utf-16le": codecs.BOM_UTF16_LE, "utf-16be": codecs.BOM_UTF16_BE}
# Where Python's tables give one character, and the standard's another.
RESPELL = {
    "big5hkscs": ("•､‾∼♁☉¥¢£", "‧﹑¯～⊕⊙￥￠￡"),
    "euc-jp": ("〜‖−¢£¬", "～∥－￠￡￢"),
    "gb18030": ("\ue5e5", "\u3000"),
    "koi8-u": ("╝╬", "ўЎ"),
}
EXTENSIONS = [("big5hkscs", b"\xa3\xe1", "€"), ("gb18030", b"\x80", "€"), ("charmap", b"\xca", "\u05ba")]


def decode_extension(error: UnicodeError) -> tuple[str, int]:
    """Decode a character that the standard has and Python's table lacks."""
    assert isinstance(error, UnicodeDecodeError)
    data = error.object[error.start : error.start + 2]
    for codec, start, text in EXTENSIONS:
        if codec == error.encoding and data.startswith(start):
            return text, error.start + len(start)
    if error.encoding == "euc_jp" and len(data) == 2 and min(data) > 0xA0:
        # Shift_JIS lays out the same table in rows of 188 rather than 94.
        lead, trail = divmod((data[0] - 0xA1) * 94 + data[1] - 0xA1, 188)
        pair = lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)
        return bytes(pair).decode("cp932"), error.start + 2
    raise error


codecs.register_error("extension", decode_extension)


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    """Yield a file's lines, without its BOM and with LF for every line end."""
    with path.open("rb") as file:
        bom = BOMS.get(encoding, b"")
        if file.read(len(bom)) != bom:
            file.seek(0)
        codec = CODECS.get(encoding, encoding)
        lines = io.TextIOWrapper(file, codec, "extension")
        table = str.maketrans(*RESPELL.get(codec, ("", "")))
        yield from (line.translate(table) for line in lines) if table else lines


@dataclass
class Table:
    """Columns of a CSV file. Cells are trimmed, and an empty cell is ""."""

    name: str
    dialect: Json
    header: list[str] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)  # by folded name
    lines: list[int] = field(default_factory=list)  # where each row starts

    def records(self, path: Path) -> Iterator[tuple[int, list[str]]]:
        """Yield the header and then each row that is not empty, with its line."""
        lines = read_lines(path, self.dialect["encoding"])
        line = first = self.dialect["header_line"]
        reader = csv.reader(lines, delimiter=self.dialect["delimiter"], skipinitialspace=True, strict=True)
        try:
            for _ in zip(range(first - 1), lines):
                pass
            for record in reader:
                if any(cell.strip(BLANK) for cell in record):
                    yield line, record
                line = first + reader.line_num
        except csv.Error as error:
            raise Problem(f"{self.name}:{line}: not valid CSV ({error})") from error
        except UnicodeError as error:
            raise Problem(f"{self.name}: {error}") from error

    def read(self, path: Path, keep: set[str] | None, missing: Iterable[str]) -> None:
        """Read the columns in keep, or all of them."""
        records = self.records(path)
        self.header = [name.strip(BLANK) for name in next(records, (0, []))[1]]
        kept = []
        for position, name in enumerate(map(fold, self.header)):
            if name not in self.columns and (keep is None or name in keep):
                self.columns[name] = []
                kept.append((position, self.columns[name].append))
        empty = {fold(text) for text in missing}

        @cache  # so that equal cells share their memory
        def clean(cell: str) -> str:
            return "" if fold(cell) in empty else cell.strip(BLANK)

        for line, record in records:
            if len(record) != len(self.header):
                raise Problem(
                    f"{self.name}:{line}: the row has {len(record)} cells, but the header has {len(self.header)}"
                )
            self.lines.append(line)
            for position, append in kept:
                append(clean(record[position]))

    def column(self, name: str) -> list[str]:
        if fold(name) not in self.columns:
            raise Problem(f"{self.name} has no column {quote(name)}")
        return self.columns[fold(name)]

    def parse_number(self, cell: str) -> Number | None:
        thousands = self.dialect.get("thousands", "")
        return parse_number(cell, self.dialect["decimal"], thousands)

    def number(self, name: str, cell: str) -> Number | None:
        """Read one of a column's cells as a number. An empty one is None."""
        number = self.parse_number(cell)
        if number is None and cell:
            place = self.place(self.column(name).index(cell))
            raise Problem(f"{place}: {quote(cell)} in {quote(name)} is not a number")
        return number

    def place(self, row: int) -> str:
        return f"{self.name}:{self.lines[row]}"

    def check_key(self, name: str) -> Iterator[str]:
        """Name the first row whose key is empty or repeated."""
        seen = set()
        for row, key in enumerate(map(fold, self.column(name))):
            if not key or key in seen:
                fault = "repeated" if key else "empty"
                yield f"{self.place(row)}: the key {quote(name)} is {fault}"
                return
            seen.add(key)


# Expressions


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
        elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
            node.value, node.kind = written(node), "number"
    return tree


class SideRow(NamedTuple):
    """The row of a side table that each stands for."""

    table: Table
    row: int


@dataclass
class Literal:
    text: str


@dataclass
class SideCell:
    """A cell of a side table or, without a source, text joined to one."""

    text: str
    source: tuple[Table, str] | None = None


@dataclass
class Column:
    name: str


@dataclass
class Numbers:
    rows: list[Number | None]


@dataclass
class Truths:
    rows: list[Truth]


Value = Union[Literal, SideCell, Column, Numbers, Truths]

OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.UAdd: operator.add,
    ast.USub: operator.sub,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def pairwise(function: Callable[[A, A], B], xs: Sequence[A | None], ys: Sequence[A | None]) -> list[B | None]:
    """Combine two values in every row. If one is unknown, so is the result."""
    return [None if x is None or y is None else function(x, y) for x, y in zip(xs, ys)]


def negate(xs: list[Truth]) -> list[Truth]:
    return [None if x is None else not x for x in xs]


def either(xs: list[Truth], ys: list[Truth]) -> list[Truth]:
    return [True if x or y else None if x is None else y for x, y in zip(xs, ys)]


def both(xs: list[Truth], ys: list[Truth]) -> list[Truth]:
    return [False if x is False or y is False else x and y for x, y in zip(xs, ys)]


def name_of(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else ""


class Place(NamedTuple):
    """The members of a group that hold a row, and those to which it is unknown."""

    inside: frozenset[int]
    unknown: frozenset[int]


@dataclass
class Group:
    keys: list[str]
    places: list[Place]  # one for each row


class Interpreter:
    """Works out the value of an expression in every row of a table."""

    def __init__(self, table: Table, define: dict[str, str], group: Callable[[str], Group]) -> None:
        self.table = table
        self.define = {fold(name): source for name, source in define.items()}
        self.group = group
        self.defined: dict[str, Value] = {}

    def constant(self, value: A) -> list[A]:
        return [value] * len(self.table.lines)

    def condition(self, source: str, each: SideRow | None = None) -> list[Truth]:
        return self.truths(self.evaluate(parse(source), each))

    def quantity(self, source: str) -> list[Number | None]:
        return self.numbers(self.evaluate(parse(source), None))

    def truths(self, value: Value) -> list[Truth]:
        if not isinstance(value, Truths):
            raise Problem("a number or a text stands where a condition is needed")
        return value.rows

    def numbers(self, value: Value) -> list[Number | None]:
        if isinstance(value, Numbers):
            return value.rows
        if isinstance(value, Column):
            name = value.name
            cells = self.table.column(name)
            return convert(cells, lambda cell: self.table.number(name, cell))
        if isinstance(value, SideCell) and value.source:
            table, name = value.source
            return self.constant(table.number(name, value.text))
        raise Problem("a text or a condition stands where a number is needed")

    def texts(self, value: Column | SideCell) -> list[str | None]:
        """Return folded cells, with None for the empty ones."""
        if isinstance(value, SideCell):
            return self.constant(fold(value.text) or None)
        return convert(self.table.column(value.name), lambda cell: fold(cell) or None)

    def text(self, node: ast.expr, each: SideRow | None) -> str:
        value = self.evaluate(node, each)
        if not isinstance(value, (Literal, SideCell)):
            raise Problem(f"{ast.unparse(node)} cannot name a column or a member")
        return value.text

    def evaluate(self, node: ast.expr, each: SideRow | None) -> Value:
        if isinstance(node, ast.Constant):
            return self.literal(node)
        if isinstance(node, ast.Name):
            return self.name(node.id)
        if isinstance(node, ast.BoolOp):
            operands = (self.truths(self.evaluate(x, each)) for x in node.values)
            join = both if isinstance(node.op, ast.And) else either
            return Truths(reduce(join, operands))
        if isinstance(node, ast.UnaryOp):
            operand = self.evaluate(node.operand, each)
            if isinstance(node.op, ast.Not):
                return Truths(negate(self.truths(operand)))
            return self.arithmetic(node.op, Numbers(self.constant(0)), operand)
        if isinstance(node, ast.BinOp):
            left = self.evaluate(node.left, each)
            return self.arithmetic(node.op, left, self.evaluate(node.right, each))
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            return Truths(self.compare(node, each))
        if isinstance(node, ast.Call) and len(node.args) == 1 and not node.keywords:
            return self.call(name_of(node.func), node.args[0], each)
        if isinstance(node, ast.Attribute) and name_of(node.value) == "each":
            return self.side_cell(node.attr, each)
        if isinstance(node, ast.Subscript) and name_of(node.value) == "each":
            return self.side_cell(self.text(node.slice, each), each)
        if isinstance(node, ast.Subscript):
            return self.member(name_of(node.value), self.text(node.slice, each))
        raise Problem(f"{ast.unparse(node)} is not an expression that reports have")

    def literal(self, node: ast.Constant) -> Value:
        if isinstance(node.value, bool):
            return Truths(self.constant(node.value))
        if isinstance(node.value, str) and node.kind != "number":
            return Literal(node.value)
        number = parse_number(str(node.value))
        if number is None:
            raise Problem(f"{node.value!r} is not a plain number")
        return Numbers(self.constant(number))

    def name(self, name: str) -> Value:
        key = fold(name)
        if key not in self.define:
            return Column(name)
        if key not in self.defined:
            self.defined[key] = self.evaluate(parse(self.define[key]), None)
        return self.defined[key]

    def side_cell(self, name: str, each: SideRow | None) -> Value:
        if each is None:
            raise Problem("each is used outside a group made from a side table")
        return SideCell(each.table.column(name)[each.row], (each.table, name))

    def operate(self, op: ast.AST, x: Value, y: Value) -> list[Any]:
        if type(op) not in OPERATORS:
            raise Problem(f"reports do not have the operator {type(op).__name__}")
        return pairwise(OPERATORS[type(op)], self.numbers(x), self.numbers(y))

    def arithmetic(self, op: ast.AST, x: Value, y: Value) -> Value:
        if isinstance(op, ast.Add):
            if isinstance(x, Literal) and isinstance(y, Literal):
                return Literal(x.text + y.text)
            constant = (Literal, SideCell)
            if isinstance(x, constant) and isinstance(y, constant):
                return SideCell(x.text + y.text)
        return Numbers(self.operate(op, x, y))

    def compare(self, node: ast.Compare, each: SideRow | None) -> list[Truth]:
        left, op, right = self.evaluate(node.left, each), node.ops[0], node.comparators
        if isinstance(op, (ast.In, ast.NotIn)):
            if not isinstance(right[0], ast.List) or not right[0].elts:
                raise Problem("in needs a list of values")
            right = right[0].elts
        elif not isinstance(op, (ast.Eq, ast.NotEq)):
            return self.operate(op, left, self.evaluate(right[0], each))
        found = reduce(either, (self.equal(left, self.evaluate(x, each)) for x in right))
        return found if isinstance(op, (ast.Eq, ast.In)) else negate(found)

    def equal(self, x: Value, y: Value) -> list[Truth]:
        if isinstance(x, Literal):
            x, y = y, x
        if isinstance(x, (Column, SideCell)) and isinstance(y, Literal):
            wanted = fold(y.text)
            if not wanted:
                return [text is None for text in self.texts(x)]
            return pairwise(operator.eq, self.texts(x), self.constant(wanted))
        if isinstance(x, (Column, SideCell)) and isinstance(y, (Column, SideCell)):
            return pairwise(operator.eq, self.texts(x), self.texts(y))
        if isinstance(y, Literal) and not fold(y.text):
            return [number is None for number in self.numbers(x)]
        return pairwise(operator.eq, self.numbers(x), self.numbers(y))

    def call(self, function: str, argument: ast.expr, each: SideRow | None) -> Value:
        if function == "column":
            return Column(self.text(argument, each))
        if function not in ("any", "all", "count"):
            raise Problem(f"reports do not have the function {quote(function)}")
        group = self.group(name_of(argument))
        if function == "count":
            return Numbers([None if p.unknown else len(p.inside) for p in group.places])
        needed = 1 if function == "any" else len(group.keys)

        def enough(place: Place) -> Truth:
            if len(place.inside) >= needed:
                return True
            return None if len(place.inside) + len(place.unknown) >= needed else False

        return Truths(convert(group.places, enough))

    def member(self, name: str, key: str) -> Value:
        group = self.group(name)
        keys = [fold(key) for key in group.keys]
        if fold(key) not in keys:
            raise Problem(f"{name} has no member {quote(key)}")
        at = keys.index(fold(key))
        return Truths([None if at in p.unknown else at in p.inside for p in group.places])

    def columns_in(self, source: str, each: SideRow | None = None) -> Iterator[str]:
        """Yield every name in an expression that may be a column's."""
        for node in ast.walk(parse(source)):
            if isinstance(node, ast.Name):
                yield node.id
            elif isinstance(node, ast.Call) and name_of(node.func) == "column":
                yield from (self.text(argument, each) for argument in node.args)


# Groups

NONE: frozenset[int] = frozenset()
OUTSIDE = Place(NONE, NONE)


def overlapping(keys: list[str], conditions: Iterable[list[Truth]]) -> Group:
    """Make a group from a condition for each member."""

    @cache
    def place(truths: tuple[Truth, ...]) -> Place:
        return Place(
            frozenset(i for i, truth in enumerate(truths) if truth),
            frozenset(i for i, truth in enumerate(truths) if truth is None),
        )

    return Group(keys, [place(truths) for truths in zip(*conditions)])


def disjoint(keys: list[str], members: list[int | None]) -> Group:
    """Make a group from each row's member: None if unknown, -1 if it has none."""

    def place(member: int | None) -> Place:
        if member is None:
            return Place(NONE, frozenset(range(len(keys))))
        return OUTSIDE if member < 0 else Place(frozenset([member]), NONE)

    return Group(keys, convert(members, place))


def describe_member(rule: Json, table: Table, key: str, row: int) -> Json:
    """Describe the member that a row stands for, as metrics.json does."""
    attributes = {n: table.column(n)[row] for n in sorted(rule.get("attributes", []))}
    links = {n: table.column(c)[row] for n, c in rule.get("links", {}).items()}
    links = {name: link for name, link in links.items() if link}
    extras = {"attributes": attributes, "links": links}
    return {"key": table.column(key)[row], **{k: v for k, v in extras.items() if v}}


class Data:
    """A report's CSV files, and the groups over them.

    What it finds out about the files and groups, it writes into metrics.
    """

    def __init__(self, root: Path, metrics: Json) -> None:
        self.root, self.metrics = root, metrics
        self.rules = {fold(name): rule for name, rule in metrics["groups"].items()}
        self.groups: dict[str, Group] = {}
        self.sides = {name: self.read(name, record, None) for name, record in metrics["tables"].items()}
        # Which columns to keep depends on the side tables, and on no row of data.
        self.choose = Interpreter(Table("only", {}, lines=[1]), metrics["define"], self.group)
        dataset = metrics["dataset"]
        keep = {fold(name) for name in self.columns_in_use()}
        self.table = self.read(dataset["file"], dataset, keep)
        self.interpreter = Interpreter(self.table, metrics["define"], self.group)
        self.weights = self.read_weights(dataset.get("weight"))
        self.rows = [weight > 0 for weight in self.weights]

    def read(self, file: str, record: Json, keep: set[str] | None) -> Table:
        table = Table(f"data/{self.metrics['report']}/{file}", record["dialect"])
        path = locate(self.root, table.name)
        table.read(path, keep, record.get("missing", []))
        named = sum(1 for name in table.header if name)
        record.update(sha256=sha256(path), rows=len(table.lines), columns=named)
        return table

    def columns_in_use(self) -> Iterator[str]:
        dataset = self.metrics["dataset"]
        yield from (dataset[key] for key in ("key", "weight") if key in dataset)
        sources = [*self.metrics["define"].values(), *dataset.get("require", [])]
        for figure in self.metrics["figures"].values():
            sources += map(figure["definition"].get, ("expression", "among"))
        for rule in self.rules.values():
            sources += map(rule.get, ("bins", "sort", "among"))
            if rule["form"] == "members":
                sources += (member["when"] for member in rule["members"])
            elif rule["form"] == "values":
                yield rule["values"]
            elif rule["form"] == "top":
                yield from rule.get("attributes", [])
                yield from rule.get("links", {}).values()
            elif rule["form"] == "each":
                for each in self.side_rows(rule):
                    yield from self.choose.columns_in(rule["when"], each)
        for source in filter(None, sources):
            yield from self.choose.columns_in(source)

    def read_weights(self, column: str | None) -> list[int]:
        if column is None:
            return self.interpreter.constant(1)
        weights = []
        for row, weight in enumerate(self.interpreter.numbers(Column(column))):
            if not isinstance(weight, int) or weight < 0:
                place = self.table.place(row)
                raise Problem(f"{place}: the weight is not a whole number from 0")
            weights.append(weight)
        return weights

    def check_rows(self) -> Iterator[str]:
        """Name the rows that break key or require."""
        dataset = self.metrics["dataset"]
        for table in self.sides.values():
            yield from table.check_key(table.header[0])
        if "key" in dataset:
            yield from self.table.check_key(dataset["key"])
        for source in dataset.get("require", []):
            met = self.interpreter.condition(source)
            failed = [row for row, truth in enumerate(met) if not truth]
            for row in failed[:5]:
                yield f"{self.table.place(row)}: the row fails require {quote(source)}"
            if failed[5:]:
                yield f"{len(failed[5:])} more rows fail require {quote(source)}"

    def side_rows(self, rule: Json) -> Iterator[SideRow]:
        table = self.sides[rule["each"]]
        for row in range(len(table.lines)):
            each = SideRow(table, row)
            [keep] = self.choose.condition(rule.get("only", "True"), each)
            if keep is None:
                raise Problem(f"{table.place(row)}: an empty cell leaves only unknown")
            if keep:
                yield each

    def group(self, name: str) -> Group:
        """Return a group as expressions see it: over all rows."""
        if fold(name) not in self.groups:
            self.groups[fold(name)] = self.make_group(name)
        return self.groups[fold(name)]

    def make_group(self, name: str) -> Group:
        condition = self.interpreter.condition
        if fold(name) in self.interpreter.define:
            yes = self.interpreter.truths(self.interpreter.name(name))
            return overlapping(["yes", "no"], [yes, negate(yes)])
        if fold(name) not in self.rules:
            raise Problem(f"there is no group {quote(name)}")
        rule = self.rules[fold(name)]
        if rule["form"] == "values":
            return self.values(rule, self.rows)
        if rule["form"] == "bins":
            return self.bins(rule)
        if rule["form"] == "top":
            return self.top(rule)
        if rule["form"] == "each":
            rows = list(self.side_rows(rule))
            rule["members"] = [describe_member(rule, t, t.header[0], r) for t, r in rows]
            conditions = [condition(rule["when"], each) for each in rows]
        else:
            conditions = [condition(member["when"]) for member in rule["members"]]
        return overlapping([member["key"] for member in rule["members"]], conditions)

    def group_in(self, name: str, base: list[bool]) -> Group:
        """Return a group as a figure sees it: over its base."""
        rule = self.rules.get(fold(name), {})
        group = self.values(rule, base) if "values" in rule else self.group(name)
        if "order" in rule or "bins" in rule:
            for row, place in compress(enumerate(group.places), base):
                if place == OUTSIDE:
                    raise Problem(f"{self.table.place(row)}: {name} leaves the row out")
        return group

    def values(self, rule: Json, base: list[bool]) -> Group:
        cells = self.table.column(rule["values"])
        if "order" in rule:
            keys = [key.strip(BLANK) for key in rule["order"]]
            rule["members"] = [{"key": key} for key in keys]
        else:
            keys = self.distinct(cells, base)
        index = {fold(key): i for i, key in enumerate(keys)}
        members = convert(cells, lambda c: index.get(fold(c), -1) if c else None)
        return disjoint(keys, members)

    def distinct(self, cells: list[str], base: list[bool]) -> list[str]:
        """List the filled values in the base, each in its commonest spelling."""
        counts: Counter[str] = Counter()
        for cell, weight in compress(zip(cells, self.weights), base):
            counts[cell] += weight
        spellings: dict[str, str] = {}
        for cell in sorted(filter(None, counts), key=lambda c: (-counts[c], c)):
            spellings.setdefault(fold(cell), cell)
        keys = sorted(spellings.values())
        if all(self.table.parse_number(key) is not None for key in keys):
            keys.sort(key=lambda key: self.table.parse_number(key) or 0)
        return keys

    def bins(self, rule: Json) -> Group:
        numbers = self.interpreter.quantity(rule["bins"])
        bounds = [Fraction(bound) for bound in rule["from"]]
        rule["members"] = [{"key": bound} for bound in rule["from"]]
        counted = [*bounds, *compress(numbers, self.rows)]
        if all(n is None or n.denominator == 1 for n in counted):
            rule["whole"] = True
        else:
            rule.pop("whole", None)
        members = convert(numbers, lambda n: None if n is None else bisect_right(bounds, n) - 1)
        return disjoint(rule["from"], members)

    def top(self, rule: Json) -> Group:
        numbers = self.interpreter.quantity(rule["sort"])
        among = self.interpreter.condition(rule.get("among", "True"))
        ranked = (
            (number, row) for row, number in enumerate(numbers) if number is not None and among[row] and self.rows[row]
        )
        rows = [row for _, row in heapq.nsmallest(rule["top"], ranked)]
        key = self.metrics["dataset"]["key"]
        rule["members"] = [describe_member(rule, self.table, key, row) for row in rows]
        members: list[int | None] = [-1] * len(numbers)
        for member, row in enumerate(rows):
            members[row] = member
        keys = [member["key"] for member in rule["members"]]
        if not keys:
            del rule["members"]
        return disjoint(keys, members)


# Figures

Choice = tuple[int, ...]  # one member of each of some groups


@dataclass
class Cell:
    key: list[str]
    value: Number | None
    n: int | None = None
    of: int | None = None


def wilson(n: int, of: int) -> tuple[Fraction, Fraction]:
    """Return the 95% Wilson bounds in percent, with the root cut at 40 decimals."""
    z = Fraction("1.959964")
    square = z * z + Fraction(4 * n * (of - n), of)
    root = Fraction(math.isqrt(math.floor(square * 10**80)), 10**40)
    centre, scale = 2 * n + z * z, 100 / (2 * (of + z * z))
    return (centre - z * root) * scale, (centre + z * root) * scale


def summarise(measure: str, counts: dict[Number, int]) -> Number | None:
    """Compute a statistic from values and how often each occurs."""
    if not counts:
        return None
    if measure in ("min", "max"):
        return min(counts) if measure == "min" else max(counts)
    n = sum(counts.values())
    if measure in ("sum", "mean"):
        total = sum(value * count for value, count in counts.items())
        return total if measure == "sum" else Fraction(total, n)
    if measure != "median":
        raise Problem(f"reports do not have the measure {quote(measure)}")
    middle, passed = [], 0
    for value in sorted(counts):
        ranks = range(passed, passed + counts[value])
        middle += [value for rank in ((n - 1) // 2, n // 2) if rank in ranks]
        passed = ranks.stop
    return Fraction(sum(middle), 2)


def choices(groups: list[Group]) -> Iterator[tuple[Choice, list[str]]]:
    """Yield each choice of one member from every group, with its keys."""
    for choice in product(*(range(len(group.keys)) for group in groups)):
        yield choice, [group.keys[i] for group, i in zip(groups, choice)]


class Tally:
    """Measures one figure over the rows of the dataset."""

    def __init__(self, data: Data, figure: Json) -> None:
        self.data, self.measure = data, figure["measure"]
        self.definition: Json = figure["definition"]
        among = data.interpreter.condition(self.definition.get("among", "True"))
        self.base = [bool(truth and row) for truth, row in zip(among, data.rows)]
        self.by = [data.group_in(g, self.base) for g in self.definition.get("by", [])]
        self.unknown = sum(w for w, t in zip(data.weights, among) if t is None)

    def cells(self) -> list[Cell]:
        if self.measure == "size":
            return list(self.sizes())
        if self.measure in ("count", "share", "split"):
            return list(self.counts())
        return list(self.statistics())

    def collect(self, values: Iterable[A], is_unknown: Callable[[A], bool]) -> dict[Choice, Counter[A]]:
        """Count how often each value occurs in the base of each choice of by."""
        kinds: Counter[tuple[Any, ...]] = Counter()
        rows = zip(values, *(group.places for group in self.by))
        for kind, weight in compress(zip(rows, self.data.weights), self.base):
            kinds[kind] += weight
        bases: dict[Choice, Counter[A]] = defaultdict(Counter)
        for (value, *places), weight in kinds.items():
            inside = list(product(*(place.inside for place in places)))
            for choice in inside:
                bases[choice][value] += weight
            if any(place.unknown for place in places) or inside and is_unknown(value):
                self.unknown += weight
        return bases

    def sizes(self) -> Iterator[Cell]:
        rule = self.data.rules.get(fold(self.definition["group"]), {})
        group = self.data.group(self.definition["group"])
        bases = self.collect(group.places, lambda _: False)
        for choice, keys in choices(self.by):
            if "values" in rule and "order" not in rule:
                yield Cell(keys, sum(1 for place in bases[choice] if place.inside))
            else:
                yield Cell(keys, len(group.keys))

    def statistics(self) -> Iterator[Cell]:
        numbers = self.data.interpreter.quantity(self.definition["expression"])
        bases = self.collect(numbers, lambda number: number is None)
        for choice, keys in choices(self.by):
            known = {x: count for x, count in bases[choice].items() if x is not None}
            n, of = sum(known.values()), sum(bases[choice].values())
            yield Cell(keys, summarise(self.measure, known), n, of)

    def numerators(self) -> list[Group]:
        """Return the groups of a split. A count or a share has one, of one member."""
        if self.measure != "split":
            truths = self.data.interpreter.condition(self.definition["expression"])
            return [overlapping([""], [truths])]

        def as_no(place: Place) -> Place:
            return Place(frozenset([1]), place.unknown) if place.unknown else place

        groups = []
        for name in self.definition["split"]:
            group = self.data.group_in(name, self.base)
            is_condition = fold(name) in self.data.interpreter.define
            if is_condition and self.definition.get("blanks") == "no":
                group = Group(group.keys, convert(group.places, as_no))
            groups.append(group)
        return groups

    def counts(self) -> Iterator[Cell]:
        groups, blanks = self.numerators(), self.definition.get("blanks")
        members = list(choices(groups))

        @cache
        def unknown_to(places: tuple[Place, ...]) -> list[Choice]:
            if not any(place.unknown for place in places):
                return []
            return [member for member, _ in members if any(i in place.unknown for i, place in zip(member, places))]

        rows = zip(*(group.places for group in groups))
        bases = self.collect(rows, lambda places: bool(unknown_to(places)))
        for choice, keys in choices(self.by):
            matching: Counter[Choice] = Counter()
            unknown: Counter[Choice] = Counter()
            for places, weight in bases[choice].items():
                for member in product(*(place.inside for place in places)):
                    matching[member] += weight
                for member in unknown_to(places):
                    unknown[member] += weight
            if unknown and not blanks:
                raise Problem("it is unknown for some rows, and blanks is not set")
            base = sum(bases[choice].values())
            for member, more in members:
                n = matching[member]
                of = base - unknown[member] if blanks == "exclude" else base
                share = Fraction(100 * n, of) if of else None
                key = keys + more if self.measure == "split" else keys
                yield Cell(key, n if self.measure == "count" else share, n, of)


class Figures:
    """Computes each figure once, and writes its cells into the metrics."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self.figures = {fold(k): v for k, v in data.metrics["figures"].items()}
        self.exact: dict[str, list[Cell]] = {}

    def compute(self, name: str) -> list[Cell]:
        if fold(name) not in self.exact:
            figure = self.figures[fold(name)]
            if figure["measure"] in ("difference", "ratio"):
                cells, unknown = [Cell([], self.derive(figure))], 0
            else:
                tally = Tally(self.data, figure)
                cells, unknown = tally.cells(), tally.unknown
            shown = [round_cell(cell, figure["definition"]) for cell in cells]
            figure.update(unknown=unknown, cells=shown)
            self.exact[fold(name)] = cells
        return self.exact[fold(name)]

    def derive(self, figure: Json) -> Number | None:
        x, y = map(self.value_at, figure["definition"]["cells"])
        if x is None or y is None:
            return None
        if figure["measure"] == "difference":
            return x - y
        return Fraction(x, y) if y else None

    def value_at(self, text: str) -> Number | None:
        name, *keys = map(fold, parse_address(text.strip()))
        for cell in self.compute(name) if name in self.figures else []:
            if [fold(key) for key in cell.key] == keys:
                return cell.value
        raise Problem(f"there is no cell {text}")


def round_cell(cell: Cell, definition: Json) -> Json:
    places = definition.get("decimals")
    shown: Json = {"key": cell.key}
    if cell.n is not None:
        shown.update(n=cell.n, of=cell.of)
    shown["value"] = None if cell.value is None else show(cell.value, places)
    if definition.get("interval") and cell.n is not None and cell.of:
        low, high = wilson(cell.n, cell.of)
        shown.update(low=show(low, places), high=show(high, places))
    return shown


# Comparing


def describe(cell: Json | None) -> str:
    if cell is None:
        return "no such cell"
    text = cell.get("value") or "null"
    if "n" in cell:
        text += f" ({cell['n']}/{cell.get('of')})"
    if "low" in cell:
        text += f" [{cell['low']}, {cell.get('high')}]"
    return str(text)


def compare_figure(name: str, published: Json, recomputed: Json) -> Iterator[str]:
    old = {address(name, cell["key"]): cell for cell in published["cells"]}
    new = {address(name, cell["key"]): cell for cell in recomputed["cells"]}
    differing = [cell for cell in {**old, **new} if old.get(cell) != new.get(cell)]
    for cell in differing:
        was, now = describe(old.get(cell)), describe(new.get(cell))
        yield f"{cell}: published {was}, recomputed {now}"
    if not differing and published["cells"] != recomputed["cells"]:
        yield f"{name}: the published cells are repeated or in another order"
    if published["unknown"] != recomputed["unknown"]:
        was, now = published["unknown"], recomputed["unknown"]
        yield f"{name}: published {was} unknown rows, recomputed {now}"


def compare_files(published: Json, recomputed: Json) -> Iterator[str]:
    name = published["dataset"]["file"]
    pairs = [(name, published["dataset"], recomputed["dataset"])]
    pairs += [(n, t, recomputed["tables"][n]) for n, t in published["tables"].items()]
    for name, old, new in pairs:
        for key in ("sha256", "rows", "columns"):
            if old[key] != new[key]:
                yield f"{name}: published {key} {old[key]}, recomputed {new[key]}"


def recompute(root: Path, published: Json, report: Callable[[str], None]) -> Json:
    """Return the metrics that the CSV files give, reporting each difference."""
    metrics = copy.deepcopy(published)
    for figure in metrics["figures"].values():
        figure["cells"] = []  # so that nothing published can pass for recomputed
    data = Data(root, metrics)
    figures = Figures(data)

    def check_group(name: str) -> Iterator[str]:
        data.group(name)
        if metrics["groups"][name] != published["groups"][name]:
            yield f"{name}: the group's members are not the published ones"

    def check_figure(name: str) -> Iterator[str]:
        figures.compute(name)
        old, new = published["figures"][name], metrics["figures"][name]
        yield from compare_figure(name, old, new)

    checks = [("the dataset", compare_files(published, metrics))]
    checks += [("require", data.check_rows())]
    checks += [(name, check_group(name)) for name in metrics["groups"]]
    checks += [(name, check_figure(name)) for name in metrics["figures"]]
    for name, check in checks:
        try:
            for difference in check:
                report(difference)
        except Problem as problem:
            report(f"{name}: cannot be recomputed: {problem}")
    return metrics


# Output


def as_text(text: str) -> str:
    """Keep a spreadsheet from reading a text as a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def table_csv(figure: Json) -> str:
    definition = figure["definition"]
    groups = definition.get("by", []) + definition.get("split", [])
    fields = ["n", "of", "value"] + (["low", "high"] if "interval" in definition else [])
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*map(as_text, groups), *fields])
    for cell in figure["cells"]:
        writer.writerow([*map(as_text, cell["key"]), *map(cell.get, fields)])
    return text.getvalue()


def xml_text(text: str) -> str:
    return html.escape(re.sub("[\x00-\x1f\ufffe\uffff]", " ", text))


def chart_svg(name: str, figure: Json) -> str:
    """Draw a bar from zero for each cell, under its address and its numbers."""
    cells, zero = figure["cells"], Fraction(0)
    values = [Fraction(cell["value"] or 0) for cell in cells]
    low, high = min([zero, *values]), max([zero, *values])
    labels = [f"{address(name, cell['key'])}: {describe(cell)}" for cell in cells]
    # No character is wider than the font is high, and ASCII is about half as wide.
    widths = [sum(9 if c.isascii() else 14 for c in label) for label in labels]
    width, height = 20 + max([600, *widths]), 20 + 40 * len(cells)
    scale = Fraction(600) / (high - low or 1)
    size = f'viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
    font = 'font-family="monospace" font-size="14"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>',
        f"<title>{xml_text(name)}</title>",
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for i, (label, value) in enumerate(zip(labels, values)):
        x, y = show(10 + (min(value, zero) - low) * scale, 1), 24 + 40 * i
        length = show(abs(value) * scale, 1)
        lines += [
            f'<text x="10" y="{y}">{xml_text(label)}</text>',
            f'<rect x="{x}" y="{y + 6}" width="{length}" height="12" fill="#35618f"/>',
        ]
    return "\n".join([*lines, "</svg>", ""])


def metrics_json(metrics: Json) -> str:
    """Write metrics as Imprint does, so that equal figures give equal bytes."""
    text = json.dumps(metrics, ensure_ascii=False, indent=2) + "\n"
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def is_inside(path: Path, folder: Path) -> bool:
    path = path.resolve()
    return any(p.exists() and p.samefile(folder) for p in [path, *path.parents])


def write_output(root: Path, output: Path, metrics: Json) -> None:
    files = {"metrics.json": metrics_json(metrics)}
    for name, figure in metrics["figures"].items():
        if not name or re.search(r"[./\\:]", name):
            raise Problem(f"metrics.json: {quote(name)} cannot name a figure")
        files[f"tables/{name}.csv"] = table_csv(figure)
        files[f"charts/{name}.svg"] = chart_svg(name, figure)
    for name, text in files.items():
        path = output / native(name)
        if is_inside(path, root):
            raise Problem(f"{path} lies inside the input; choose another --output")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode("utf-8"))


# The command


def read_metrics(root: Path) -> Json:
    metrics: Json = json.loads(locate(root, "metrics.json").read_bytes())
    if metrics["format"] != 1:
        raise Problem("metrics.json: this script reads only format 1")
    return metrics


def parse_arguments() -> tuple[Path, Path]:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--input", type=Path, required=True, help="the unpacked bundle")
    parser.add_argument("--output", type=Path, required=True, help="a folder outside it")
    arguments = parser.parse_args()
    if not arguments.input.is_dir():
        parser.error("--input is not a folder; unpack the bundle and name its folder")
    if is_inside(arguments.output, arguments.input):
        parser.error("--output is inside the input; name a folder such as ../rebuilt")
    return arguments.input, arguments.output


def main() -> int:
    root, output = parse_arguments()
    csv.field_size_limit(8 << 20)  # Imprint's limit on a row
    sys.setrecursionlimit(5000)  # its expressions are up to 300 operations deep
    problems = []

    def report(problem: str) -> None:
        problems.append(problem)
        print(problem, file=sys.stderr)  # which escapes what the locale cannot show

    try:
        for problem in check_hashes(root):
            report(problem)
    except (Problem, OSError) as error:
        report(str(error))
    try:
        metrics = recompute(root, read_metrics(root), report)
        write_output(root, output, metrics)
    except (Problem, OSError) as error:
        report(str(error))
    except RecursionError:
        report("metrics.json: a definition refers to itself")
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        report(f"metrics.json: not as Imprint writes it ({error!r})")
    if problems:
        print(f"FAILED. Problems found: {len(problems)}.", file=sys.stderr)
        return 1
    cells = sum(len(figure["cells"]) for figure in metrics["figures"].values())
    print(f"OK. Every hash matches, and every cell agrees ({cells} recomputed).")
    return 0


if __name__ == "__main__":
    sys.exit(main())
