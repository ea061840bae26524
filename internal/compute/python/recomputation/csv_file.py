"""Reading a CSV file into columns, in the dialect that metrics.json records."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .dates import parse_date
from .decimals import Number, parse_cell, parse_number
from .encoding import read_lines
from .missing import cleaner
from .problem import NoColumn, Problem
from .readings import expand, readings_of, stripped
from .text import BLANK, Json, fold, quote


@dataclass
class Table:
    """Columns of a CSV file. Cells are trimmed, and an empty cell is ""."""

    name: str
    dialect: Json
    is_extract: bool = False  # it then has no column twice, and none that is left to be filled down
    sha256: str = ""
    header: list[str] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)  # by folded name
    lines: list[int] = field(default_factory=list)  # where each row starts
    readings: dict[str, Json] = field(default_factory=dict)  # by folded name
    # The tables that lend it columns, by their folded names, each with its row for each of this one's.
    joined: dict[str, tuple[Table, list[int | None]]] = field(default_factory=dict)

    def records(self, path: Path) -> Iterator[tuple[int, list[str]]]:
        """Yield the header and then each row that is data, with its line."""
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
                elif line not in skipped and line <= self.dialect.get("blank_rows_to", 0):
                    yield line, record or [""]
                line = first + reader.line_num
        except csv.Error as error:
            raise Problem(f"{self.name}:{line}: not valid CSV ({error})") from error
        except UnicodeError as error:
            raise Problem(f"{self.name}: {error}") from error

    def read(self, path: Path, keep: set[str] | None, missing: Iterable[str], entries: dict[str, Json]) -> None:
        """Read the columns that keep names, or all of them."""
        records = self.records(path)
        self.header = [name.strip(BLANK) for name in next(records, (0, []))[1]]
        self.readings = readings_of(entries, self.header)
        if keep is not None:
            keep = keep | {fold(column) for name in keep if name.endswith("*") for column in expand(name, self.header)}
        kept = []
        seen: Counter[str] = Counter()
        for position, name in enumerate(map(fold, self.header)):
            seen[name] += 1
            reading = self.readings.get(name, {})
            if self.is_extract:
                reading = {**reading, "position": 1, "fill_down": False}
            if seen[name] == reading.get("position", 1) and (keep is None or name in keep):
                self.columns[name] = []
                clean = cleaner([*missing, *reading.get("missing", [])], self.dialect.get("thousands", ""))
                kept.append((position, self.columns[name], clean, reading.get("fill_down")))
        for line, record in records:
            if len(record) != len(self.header):
                raise Problem(
                    f"{self.name}:{line}: the row has {len(record)} cells, but the header has {len(self.header)}"
                )
            self.lines.append(line)
            for position, cells, clean, fills_down in kept:
                cell = record[position]
                cells.append(cells[-1] if fills_down and cells and not cell.strip(BLANK) else clean(cell))

    def home(self, name: str) -> tuple[Table, str]:
        """Return the table in whose file a column is written, and its name there."""
        owner, dot, own = name.partition(".")
        return (self.joined[fold(owner)][0], own) if dot and fold(owner) in self.joined else (self, name)

    def column(self, name: str) -> list[str]:
        home, own = self.home(name)
        if fold(name) not in self.columns:
            if home is self:
                raise NoColumn(f"{self.name} has no column {quote(name)}")
            cells, rows = home.column(own), self.joined[fold(name.partition(".")[0])][1]
            self.columns[fold(name)] = ["" if row is None else cells[row] for row in rows]
        return self.columns[fold(name)]

    def reading(self, name: str) -> Json:
        home, own = self.home(name)
        return home.readings.get(fold(own), {})

    def sorting_number(self, name: str, text: str) -> Number | None:
        """Read one of a column's texts as a number for the order of members, which knows only plain ASCII."""
        dialect, plain = self.home(name)[0].dialect, stripped(text, self.reading(name).get("strip", []))
        return parse_number(plain, dialect["decimal"], dialect.get("thousands", ""))

    def number(self, name: str, cell: str) -> Number | None:
        """Read one of a column's cells as a number. An empty one is None."""
        dialect, plain = self.home(name)[0].dialect, stripped(cell, self.reading(name).get("strip", []))
        number = parse_cell(plain, dialect["decimal"], dialect.get("thousands", ""))
        if number is None and cell:
            raise self.unreadable(name, cell, "a number")
        return number

    def date(self, name: str, cell: str) -> int | None:
        """Read one of a column's cells as a date. An empty one is None."""
        day = parse_date(cell, self.reading(name))
        if day is None and cell:
            raise self.unreadable(name, cell, "a date")
        return day

    def unreadable(self, name: str, cell: str, kind: str) -> Problem:
        home, own = self.home(name)
        return Problem(f"{home.place(home.column(own).index(cell))}: {quote(cell)} in {quote(own)} is not {kind}")

    def has(self, names: Iterable[str]) -> bool:
        return {fold(name) for name in names} <= {fold(name) for name in self.header}

    def compared_by(self, name: str) -> Callable[[str], str]:
        """Return the function that gives the form in which a column's cells are compared."""
        return (lambda cell: cell.strip(BLANK)) if self.reading(name).get("match_case") else fold

    def keys(self, names: list[str], forms: list[Callable[[str], str]]) -> Iterator[tuple[str, ...] | None]:
        """Yield each row's cells in some columns, each in the form in which it is compared, or None if one is empty."""
        for cells in zip(*map(self.column, names)):
            yield tuple(form(cell) for form, cell in zip(forms, cells)) if all(cells) else None

    def place(self, row: int) -> str:
        """Name the file and line of a row, for a message."""
        return f"{self.name}:{self.lines[row]}"

    def check_key(self, names: list[str]) -> Iterator[str]:
        """Name the first row whose key is empty or repeated."""
        seen = set()
        for row, key in enumerate(self.keys(names, [*map(self.compared_by, names)])):
            if not key or key in seen:
                fault = "repeated" if key else "empty"
                yield f"{self.place(row)}: the key {', '.join(map(quote, names))} is {fault}"
                return
            seen.add(key)
