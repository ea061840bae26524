"""The command line: the flags, the steps of a run, and the exit status."""

from __future__ import annotations

import argparse
import csv
import json
import sys
from collections.abc import Callable
from pathlib import Path

from .compare import differences
from .definitions import pick_definitions
from .files import Files, all_datasets, published_as
from .hashes import check_hashes
from .output import write_output
from .paths import is_inside, locate
from .problem import Problem
from .result import recompute
from .text import Json
from .trust import taken_on_trust


def parse_arguments(description: str) -> tuple[Path, Path, Path | None]:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--input", type=Path, required=True, help="the unpacked bundle")
    parser.add_argument("--output", type=Path, required=True, help="a folder outside it")
    parser.add_argument("--data", type=Path, help="the folder that holds the files which the bundle withholds")
    arguments = parser.parse_args()
    if arguments.data and not arguments.data.is_dir():
        parser.error("--data is not a folder; name the one that holds the withheld file")
    if not arguments.input.is_dir():
        parser.error("--input is not a folder; unpack the bundle and name its folder")
    if is_inside(arguments.output, arguments.input):
        parser.error("--output is inside the input; name a folder such as ../rebuilt")
    return arguments.input, arguments.output, arguments.data


def run(description: str) -> int:
    """Check the bundle that the flags name, and return the exit status. The description is for --help."""
    root, output, held = parse_arguments(description)
    csv.field_size_limit(8 << 20)  # Imprint's limit on a row
    sys.setrecursionlimit(5000)  # Imprint's expressions are up to 300 operations deep
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(100_000)  # an exact value may be a fraction of 19,000 digits
    problems, summary = [], ""

    def report(problem: str) -> None:
        problems.append(problem)
        print(problem, file=sys.stderr)  # which escapes what the locale cannot show

    try:
        for problem in check_hashes(root):
            report(problem)
    except (Problem, OSError) as error:
        report(str(error))
    try:
        published = json.loads(locate(root, "metrics.json").read_bytes())
        summary = check_figures(Files(root, held, pick_definitions(published)), published, output, report)
    except (Problem, OSError) as error:
        report(str(error))
    except RecursionError:
        report("metrics.json: a definition refers to itself")
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        report(f"metrics.json: not as Imprint writes it ({error!r})")
    if problems:
        print(f"FAILED. Problems found: {len(problems)}.", file=sys.stderr)
        return 1
    print(summary.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
    return 0


def check_figures(files: Files, published: Json, output: Path, report: Callable[[str], None]) -> str:
    """Compute the figures again and report each difference. Return what to say if there is none."""
    withheld = published_as("figures", files.definitions)
    if withheld and not files.held:
        return (
            f"Every hash matches. No figure was checked, since the bundle withholds {', '.join(withheld)}.\n"
            "Whoever holds the data can check them all with --data FOLDER."
        )
    files.check_held()
    result = recompute(files)
    for difference in differences(published, result):
        report(difference)
    write_output(files.root, output, result.metrics)
    cells = sum(len(figure["cells"]) for figure in result.metrics["figures"].values())
    trusted = (f"Taken on trust: {thing}." for thing in taken_on_trust(files))
    has_min_count = any("min_count" in record["dataset"] for record in all_datasets(published).values())
    hiding = ["No hidden count follows from those that are shown."] * has_min_count
    return "\n".join([f"OK. Every hash matches, and every cell agrees ({cells} recomputed).", *hiding, *trusted])
