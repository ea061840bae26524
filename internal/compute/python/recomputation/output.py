"""Writing the recomputed metrics.json, and a table and a plain chart for each figure."""

from __future__ import annotations

import csv
import html
import io
import json
import re
from fractions import Fraction
from pathlib import Path

from .addresses import address
from .compare import describe_cell
from .decimals import show
from .files import all_datasets
from .kinds import dimensions_of
from .paths import is_inside, native
from .problem import Problem
from .text import Json, quote


def as_text(text: str) -> str:
    """Keep a spreadsheet from reading a text as a formula."""
    return "'" + text if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def as_field(value: object) -> object:
    return as_text("|".join(value)) if isinstance(value, list) else value


def table_csv(figure: Json, metrics: Json) -> str:
    definition = figure["definition"]
    groups = dimensions_of(definition)
    fields = ["n", "of", "value"] + (["low", "high"] if "interval" in definition else [])
    fields += [
        name for name in ("p", "df", "above", "partial", "reason") if any(name in cell for cell in figure["cells"])
    ]
    datasets = (own["dataset"] for name, own in all_datasets(metrics).items() if name in figure.get("datasets", [name]))
    surveys = [dataset["survey"] for dataset in datasets if "survey" in dataset]
    weighting = {"weighted_by": as_text(surveys[0]["weight"])} if "weighted" in figure else {}
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*map(as_text, groups), *fields, *weighting])
    for cell in figure["cells"]:
        writer.writerow(
            [*map(as_text, cell["key"]), *(as_field(cell.get(name)) for name in fields), *weighting.values()]
        )
    return text.getvalue()


def xml_text(text: str) -> str:
    return html.escape(re.sub("[\x00-\x1f\ufffe\uffff]", " ", text))


def chart_svg(name: str, figure: Json) -> str:
    """Draw a bar from zero for each cell, under its address and its numbers."""
    cells, zero = figure["cells"], Fraction(0)
    values = [Fraction(cell["value"] or 0) for cell in cells]
    low, high = min([zero, *values]), max([zero, *values])
    labels = [f"{address(name, cell['key'])}: {describe_cell(cell, 'weighted' in figure)}" for cell in cells]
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


def write_output(root: Path, output: Path, metrics: Json) -> None:
    files = {"metrics.json": metrics_json(metrics)}
    for name, figure in metrics["figures"].items():
        if not name or re.search(r"[./\\:]", name):
            raise Problem(f"metrics.json: {quote(name)} cannot name a figure")
        files[f"tables/{name}.csv"] = table_csv(figure, metrics)
        files[f"charts/{name}.svg"] = chart_svg(name, figure)
    for name, text in files.items():
        path = output / native(name)
        if is_inside(path, root):
            raise Problem(f"{path} lies inside the input; choose another --output")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode("utf-8"))
