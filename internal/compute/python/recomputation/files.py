"""Finding each CSV file: whole in the bundle, there as an extract, or with whoever holds it."""

from __future__ import annotations

import hmac
from pathlib import Path
from typing import NamedTuple

from .csv_file import Table
from .hashes import sha256
from .joins import entries_for
from .paths import locate, native
from .problem import Problem
from .text import Json

# The fields of a file's record, in the order in which Imprint writes them.
FILE_FIELDS = ("publish", "sha256", "salted_sha256", "rows", "columns", "dialect", "extract")


def all_files(definitions: Json) -> dict[str, Json]:
    return {definitions["dataset"]["file"]: definitions["dataset"], **definitions["tables"]}


def published_as(choice: str, definitions: Json) -> list[str]:
    return [name for name, file in all_files(definitions).items() if file["publish"] == choice]


class Files(NamedTuple):
    root: Path  # the bundle
    held: Path | None  # the folder of the withheld files
    definitions: Json

    def can_read(self, name: str) -> bool:
        """Tell whether there is a file to read. A side table that no figure uses has no extract."""
        file = all_files(self.definitions)[name]
        return file["publish"] != "used" or "extract" in file

    def read(self, name: str, settings: Json, keep: set[str] | None = None) -> Table:
        """Read a CSV file. keep holds the folded names of the columns to read, if not all."""
        folder, place = self.root, f"data/{self.definitions['report']}/{name}"
        if settings["publish"] == "figures" and self.held:
            folder, place = self.held, name
        path = locate(folder, place)
        table = Table(place, settings.get("extract", settings)["dialect"], "extract" in settings, sha256(path))
        table.read(path, keep, settings.get("missing", []), entries_for(self.definitions, name))
        return table

    def withheld(self) -> list[str]:
        return published_as("used", self.definitions) + published_as("figures", self.definitions)

    def check_held(self) -> None:
        """Hold each withheld file to its salted hash, also one that the bundle has an extract of."""
        if not self.held:
            return
        if not self.withheld():
            raise Problem("the bundle withholds no file; leave out --data")
        for name in self.withheld():
            plain, salt = sha256(locate(self.held, name)), self.salt(name)
            published = all_files(self.definitions)[name].get("salted_sha256")
            if salt is not None and hmac.new(salt, plain.encode(), "sha256").hexdigest() != published:
                raise Problem(f"{name}: this is not the file that the report was made from, or not its salt")

    def salt(self, name: str) -> bytes | None:
        """Return the secret that a withheld file's hash is salted with, if it lies beside the file."""
        file = all_files(self.definitions)[name]
        if not self.held or "salted_sha256" not in file:
            return None
        path = self.held / native(name + ".salt")
        return path.read_bytes().strip() if path.is_file() else None


def file_record(table: Table, settings: Json) -> Json:
    """Describe a file that was read. What is said of the file behind an extract is taken as it is declared."""
    found = {"sha256": table.sha256, "rows": len(table.lines), "columns": sum(1 for name in table.header if name)}
    if "extract" in settings:
        record = {**settings, "extract": {**found, **settings["extract"]}}
    else:
        record = {**settings, **found}
    if settings["publish"] != "file":
        record.pop("sha256", None)
    return {field: record[field] for field in FILE_FIELDS if field in record}
