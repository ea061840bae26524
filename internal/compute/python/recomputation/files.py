"""Finding each CSV file: whole in the bundle, there as an extract, or with whoever holds it."""

from __future__ import annotations

import hmac
from pathlib import Path
from typing import NamedTuple

from .csv_file import Table
from .hashes import sha256
from .paths import locate, native
from .problem import Problem
from .text import Json

# The fields of a file's record, in the order in which Imprint writes them.
FILE_FIELDS = ("publish", "sha256", "salted_sha256", "rows", "columns", "dialect", "extract")
MAIN = "dataset"  # the name of the dataset that is not among "datasets"


def all_datasets(definitions: Json) -> dict[str, Json]:
    """Return, by the name of each dataset, what holds its "dataset", "columns" and "joins"."""
    return {MAIN: definitions, **definitions.get("datasets", {})}


def file_names(dataset: Json) -> list[str]:
    return list(dataset["files"]) if "files" in dataset else [dataset["file"]]


def all_files(definitions: Json) -> dict[str, Json]:
    datasets = (record["dataset"] for record in all_datasets(definitions).values())
    own = {dataset["file"]: dataset for dataset in datasets if "file" in dataset}
    return own | {name: file for name, file in definitions["tables"].items() if name not in own}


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

    def read(self, name: str, settings: Json, entries: Json, missing: list[str], keep: set[str] | None = None) -> Table:
        """Read a CSV file, given its entries of [columns]. keep has the folded names of the columns to read, if not all."""
        folder, place = self.root, f"data/{self.definitions['report']}/{name}"
        if settings["publish"] == "figures" and self.held:
            folder, place = self.held, name
        path = locate(folder, place)
        table = Table(place, settings.get("extract", settings)["dialect"], "extract" in settings, sha256(path))
        table.read(path, keep, missing, entries)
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
