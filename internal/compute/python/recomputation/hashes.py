"""Checking the bundle's files against SHA256SUMS."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from .paths import files_in, locate
from .problem import Problem

# The bundle's own zip file, which lies among its files if it was unpacked in place.
BUNDLE_ZIP = re.compile(r"[^/]+-v[0-9]+\.[0-9]+[^/]*\.zip")


def sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for block in iter(lambda: file.read(1 << 20), b""):
            digest.update(block)
    return digest.hexdigest()


def check_hashes(root: Path) -> Iterator[str]:
    """Name each file that is changed, missing or not listed."""
    listed = {"SHA256SUMS"}
    sums = locate(root, "SHA256SUMS").read_text("utf-8", "replace")
    for number, line in enumerate(sums.rstrip("\n").split("\n"), 1):
        match = re.fullmatch(r"([0-9a-f]{64}) [ *](.+)", line)
        if not match:
            yield f"SHA256SUMS:{number}: the line is not a hash and a file name"
            continue
        digest, name = match.groups()
        listed.add(unicodedata.normalize("NFC", name))
        try:
            if sha256(locate(root, name)) != digest:
                yield f"{name}: the file has changed; its hash is not the listed one"
        except (Problem, OSError) as problem:
            yield str(problem)
    for name in files_in(root):
        known = unicodedata.normalize("NFC", name) in listed
        # "imprint build" writes to public/, which no bundle has and no figure reads.
        if not (known or BUNDLE_ZIP.fullmatch(name) or name.startswith("public/")):
            yield f"{name}: the file is not listed in SHA256SUMS; move it away"
