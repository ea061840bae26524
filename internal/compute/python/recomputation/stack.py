"""Putting the rows of several files below one another."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from .csv_file import Table
from .text import BLANK, fold


@dataclass
class Stack(Table):
    """A dataset's files as one table. Its columns are those that all the files have."""

    parts: list[Table] = field(default_factory=list)

    def place(self, row: int) -> str:
        for part in self.parts:
            if row < len(part.lines):
                return part.place(row)
            row -= len(part.lines)
        raise IndexError(row)


def stack(parts: list[Table], file_column: str | None) -> Stack:
    """Match the columns by name. file_column names an added one, with each row's file name less its extension."""
    table = Stack(parts[0].name, parts[0].dialect, parts[0].is_extract, parts=parts)
    table.header = list({fold(name): name for part in parts for name in part.header if name}.values())
    for part in parts:
        table.lines += part.lines
        table.readings |= part.readings
    for name in set.intersection(*(set(part.columns) for part in parts)):
        table.columns[name] = [cell for part in parts for cell in part.columns[name]]
    if file_column:
        stems = [(PurePosixPath(part.name).stem.strip(BLANK), len(part.lines)) for part in parts]
        table.columns[fold(file_column)] = [stem for stem, rows in stems for _ in range(rows)]
        table.header.append(file_column)
    return table
