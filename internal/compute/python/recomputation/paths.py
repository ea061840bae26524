"""Finding files in a bundle without ever leaving its folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from .problem import Problem


def native(name: str) -> str:
    """Spell a file name so that it reaches the disk as UTF-8 in any locale."""
    return os.fsdecode(name.encode("utf-8"))


def locate(root: Path, name: str) -> Path:
    """Find a regular file inside the bundle, following no link."""
    path = root
    for part in name.split("/"):
        if part in ("", ".", "..") or "\\" in part or Path(part).drive:
            raise Problem(f"{name}: the path leaves the bundle")
        path = path / native(part)
        if path.is_symlink():
            raise Problem(f"{name}: a bundle holds no links, so this one is not read")
    if not path.is_file():
        raise Problem(f"{name}: the file is missing")
    return path


def files_in(folder: Path, prefix: str = "") -> Iterator[str]:
    """Name every file under a folder, but for those that macOS and Python leave behind."""
    for path in sorted(folder.iterdir()):
        name = prefix + os.fsencode(path.name).decode("utf-8", "replace")
        if path.name in (".DS_Store", "__pycache__"):
            continue
        if not path.is_symlink() and path.is_dir():
            yield from files_in(path, name + "/")
        else:
            yield name


def is_inside(path: Path, folder: Path) -> bool:
    """Tell whether a path, which need not exist, is the folder or lies under it."""
    path = path.resolve()
    return any(p.exists() and p.samefile(folder) for p in [path, *path.parents])
