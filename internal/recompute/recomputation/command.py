"""The command line: the flags, the steps of a run, and the exit status."""

from __future__ import annotations

import argparse
import csv
import json
import sys
from pathlib import Path

from .compare import differences
from .definitions import pick_definitions
from .hashes import check_hashes
from .output import write_output
from .paths import is_inside, locate
from .problem import Problem
from .result import recompute


def parse_arguments(description: str) -> tuple[Path, Path]:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--input", type=Path, required=True, help="the unpacked bundle")
    parser.add_argument("--output", type=Path, required=True, help="a folder outside it")
    arguments = parser.parse_args()
    if not arguments.input.is_dir():
        parser.error("--input is not a folder; unpack the bundle and name its folder")
    if is_inside(arguments.output, arguments.input):
        parser.error("--output is inside the input; name a folder such as ../rebuilt")
    return arguments.input, arguments.output


def run(description: str) -> int:
    """Check the bundle that the flags name, and return the exit status. The description is for --help."""
    root, output = parse_arguments(description)
    csv.field_size_limit(8 << 20)  # Imprint's limit on a row
    sys.setrecursionlimit(5000)  # Imprint's expressions are up to 300 operations deep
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
        published = json.loads(locate(root, "metrics.json").read_bytes())
        result = recompute(root, pick_definitions(published))
        for difference in differences(published, result):
            report(difference)
        write_output(root, output, result.metrics)
    except (Problem, OSError) as error:
        report(str(error))
    except RecursionError:
        report("metrics.json: a definition refers to itself")
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        report(f"metrics.json: not as Imprint writes it ({error!r})")
    if problems:
        print(f"FAILED. Problems found: {len(problems)}.", file=sys.stderr)
        return 1
    cells = sum(len(figure["cells"]) for figure in result.metrics["figures"].values())
    print(f"OK. Every hash matches, and every cell agrees ({cells} recomputed).")
    return 0
