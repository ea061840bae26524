"""Saying what a run could not check."""

from __future__ import annotations

from collections.abc import Iterator

from .files import Files, published_as


def taken_on_trust(files: Files) -> Iterator[str]:
    """Name each thing that was taken from metrics.json, though it depends on the data."""
    definitions, dataset = files.definitions, files.definitions["dataset"]
    extracts = published_as("used", definitions)
    for name in extracts:
        yield f"that the extract is what the figures use of {name}, and the size of that file"
    if "extract" in dataset and "where" in dataset:
        yield 'how many rows "where" excluded'
    if "extract" in dataset and "survey" in dataset:
        yield "how many clusters each stratum has"
    if extracts and "require" in dataset:
        yield 'that every row meets "require"'
    if "extract" in dataset and "key" in dataset:
        yield 'that "key" tells all rows apart'
    for name in files.withheld():
        if files.held and files.salt(name) is None:
            yield f"that {name} is the very file that the report was made from, since {name}.salt is not beside it"
    for name in sorted({name for figure in definitions["figures"].values() for name in figure.get("member_order", {})}):
        yield f"the order of the members of {name}"
