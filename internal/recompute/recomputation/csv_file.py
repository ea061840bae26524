"""Reading a CSV file into columns, in the dialect that metrics.json records."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from .decimals import Number, parse_number
from .encoding import read_lines
from .hashes import sha256
from .paths import locate
from .problem import Problem
from .text import BLANK, Json, fold, quote


@dataclass
class Table:
    """Columns of a CSV file. Cells are trimmed, and an empty cell is ""."""

    name: str
    dialect: Json
    sha256: str = ""
    header: list[str] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)  # by folded name
    lines: list[int] = field(default_factory=list)  # where each row starts

    def records(self, path: Path) -> Iterator[tuple[int, list[str]]]:
        """Yield the header and then each row that is neither empty nor skipped, with its line."""
        lines = read_lines(path, self.dialect["encoding"])
        line = first = self.dialect["header_line"]
        skipped = set(self.dialect.get("skip_lines", []))
        reader = csv.reader(lines, delimiter=self.dialect["delimiter"], skipinitialspace=True, strict=True)
        try:
            for _ in zip(range(first - 1), lines):
                pass
            for record in reader:
                if line not in skipped and any(cell.strip(BLANK) for cell in record):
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
        """Name the file and line of a row, for a message."""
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


def read_table(root: Path, name: str, settings: Json, keep: set[str] | None = None) -> Table:
    """Read a CSV file of the bundle. keep holds the folded names of the columns to read, by default all."""
    path = locate(root, name)
    table = Table(name, settings["dialect"], sha256(path))
    table.read(path, keep, settings.get("missing", []))
    return table
