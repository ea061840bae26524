"""Comparing the published metrics.json with the recomputed one. Every field of either is compared."""

from __future__ import annotations

import json
from collections.abc import Iterator

from .addresses import address
from .files import file_names
from .result import Result
from .text import Json


def differences(published: Json, result: Result) -> Iterator[str]:
    """Yield a message for each difference, and for each thing that could not be recomputed."""
    recomputed = result.metrics
    yield from compare_fields("metrics.json", published, recomputed, skip=("dataset", "tables", *SECTIONS))
    main = published["dataset"]
    yield from compare_fields(" + ".join(file_names(main)), main, recomputed["dataset"])
    for name, table in published["tables"].items():
        yield from compare_fields(name, table, recomputed["tables"][name])
    yield from result.faults
    for section, compare in SECTIONS.items():
        for name, record in published.get(section, {}).items():
            if (section, name) in result.failed:
                yield f"{name}: cannot be recomputed: {result.failed[section, name]}"
            else:
                yield from compare(name, record, recomputed[section][name])


def compare_group(name: str, published: Json, recomputed: Json) -> Iterator[str]:
    if not same_field("members", published, recomputed):
        yield f"{name}: the group's members are not the published ones"
    yield from compare_fields(name, published, recomputed, skip=("members",))


def compare_figure(name: str, published: Json, recomputed: Json) -> Iterator[str]:
    if not same_field("cells", published, recomputed):
        found = list(compare_cells(name, published["cells"], recomputed["cells"], "weighted" in recomputed))
        yield from found or [f"{name}: the published cells are repeated or in another order"]
    if not same_field("unknown", published, recomputed):
        yield f"{name}: published {published['unknown']} unknown rows, recomputed {recomputed['unknown']}"
    yield from compare_fields(name, published, recomputed, skip=("cells", "unknown"))


def compare_claim(name: str, published: Json, recomputed: Json) -> Iterator[str]:
    return compare_fields(address("claims", [name]), published, recomputed)


SECTIONS = {"groups": compare_group, "figures": compare_figure, "claims": compare_claim}


def compare_cells(figure: str, published: list[Json], recomputed: list[Json], weighted: bool) -> Iterator[str]:
    old = {address(figure, cell["key"]): cell for cell in published}
    new = {address(figure, cell["key"]): cell for cell in recomputed}
    for name in {**old, **new}:
        old_text, new_text = describe_cell(old.get(name), weighted), describe_cell(new.get(name), weighted)
        if name in old and name in new and old_text == new_text:
            yield from compare_fields(name, old[name], new[name])
        else:
            yield f"{name}: published {old_text}, recomputed {new_text}"


def describe_cell(cell: Json | None, weighted: bool) -> str:
    """Write a cell's numbers, as in "66.7 (2/3) [20.8, 93.9]"."""
    if cell is None:
        return "no such cell"
    text = str(cell.get("value") or "null")
    if weighted and cell.get("value"):
        text += " weighted"
    if "n" in cell:
        text += f" (n = {cell['n']}, of = {cell.get('of')})" if weighted else f" ({cell['n']}/{cell.get('of')})"
    if "low" in cell:
        text += f" [{cell['low']}, {cell.get('high')}]"
    return f"{text} ({cell['reason']})" if "reason" in cell else text


def compare_fields(
    subject: str, published: Json, recomputed: Json, skip: tuple[str, ...] = (), prefix: str = ""
) -> Iterator[str]:
    """Compare two objects, but for the fields in skip. A field inside another is named like "chart.kind"."""
    for name in {**published, **recomputed}:
        if name in skip or same_field(name, published, recomputed):
            continue
        path, old, new = prefix + name, published.get(name), recomputed.get(name)
        if name not in recomputed:
            yield f"{subject}: published {path} {describe(old)}, which is neither a definition nor recomputed"
        elif name not in published:
            yield f"{subject}: published no {path}, recomputed {describe(new)}"
        elif isinstance(old, dict) and isinstance(new, dict):
            yield from compare_fields(subject, old, new, prefix=path + ".")
        elif type(old) is type(new):
            yield f"{subject}: published {path} {describe(old)}, recomputed {describe(new)}"
        else:  # with quotes, to tell "3" from 3
            yield f"{subject}: published {path} {as_json(old)}, recomputed {as_json(new)}"


def same_field(name: str, published: Json, recomputed: Json) -> bool:
    """Compare a field as JSON text, since Python's == takes 1, 1.0 and True for the same."""
    if name in published and name in recomputed:
        return as_json(published[name]) == as_json(recomputed[name])
    return name not in published and name not in recomputed


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def describe(value: object) -> str:
    return value if isinstance(value, str) else as_json(value)
