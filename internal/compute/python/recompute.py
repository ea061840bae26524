"""Check this bundle, and recompute its figures from its CSV files.

    python3 recompute.py --input . --output ../rebuilt

The script checks every file against SHA256SUMS. From metrics.json it takes only
the definitions and the way each CSV file is written; it works out the members of
each group and every cell again, and writes metrics.json, tables/*.csv and
charts/*.svg to the output folder.

If the bundle withholds its data, the script checks only the hashes. Whoever holds
the data adds --data FOLDER, and checks every figure.

Exit status: 0 if all agrees, 1 if anything differs, 2 for wrong usage.

It needs Python 3.9 or later and its own modules, in recomputation/ beside it. It
reads no data outside those folders, and it never runs the definitions as code:
it parses and interprets them.
"""

import sys
from pathlib import Path


def main() -> int:
    sys.dont_write_bytecode = True  # leave no __pycache__ in the bundle
    # "python3 -I" keeps this folder off the path. It goes last, so that no file in it can replace a standard module.
    sys.path.append(str(Path(__file__).resolve().parent))
    from recomputation.command import run

    return run(description=__doc__)


if __name__ == "__main__":
    sys.exit(main())
