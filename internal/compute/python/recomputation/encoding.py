"""Reading a text file in one of the encodings of the WHATWG Encoding Standard.

Python's codecs differ from the standard in some names and a few characters. The tables here make up for that.
"""

from __future__ import annotations

import codecs
import io
from collections.abc import Iterator
from pathlib import Path

# Python's codec for an encoding, where the standard's name is not enough.
CODECS = {
    "big5": "big5hkscs",
    "euc-kr": "cp949",
    "gbk": "gb18030",
    "iso-8859-8-i": "iso-8859-8",
    "shift_jis": "cp932",
    "windows-874": "cp874",
    "x-mac-cyrillic": "mac-cyrillic",
}
BOMS = {"utf-8": codecs.BOM_UTF8, "utf-16le": codecs.BOM_UTF16_LE, "utf-16be": codecs.BOM_UTF16_BE}
# Where Python's tables give one character, and the standard's another.
RESPELL = {
    "big5hkscs": ("•､‾∼♁☉¥¢£", "‧﹑¯～⊕⊙￥￠￡"),
    "euc-jp": ("〜‖−¢£¬", "～∥－￠￡￢"),
    "gb18030": ("\ue5e5", "\u3000"),
    "koi8-u": ("╝╬", "ўЎ"),
}
# Characters that a codec lacks: its name in an error, the bytes and the character.
EXTENSIONS = [("big5hkscs", b"\xa3\xe1", "€"), ("gb18030", b"\x80", "€"), ("charmap", b"\xca", "\u05ba")]


def decode_extension(error: UnicodeError) -> tuple[str, int]:
    """Decode a character that the standard has and Python's table lacks."""
    assert isinstance(error, UnicodeDecodeError)
    data = error.object[error.start : error.start + 2]
    for codec, start, text in EXTENSIONS:
        if codec == error.encoding and data.startswith(start):
            return text, error.start + len(start)
    if error.encoding == "euc_jp" and len(data) == 2 and min(data) > 0xA0:
        # Shift_JIS lays out the same table in rows of 188 rather than 94.
        lead, trail = divmod((data[0] - 0xA1) * 94 + data[1] - 0xA1, 188)
        pair = lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)
        return bytes(pair).decode("cp932"), error.start + 2
    raise error


codecs.register_error("extension", decode_extension)


def read_lines(path: Path, encoding: str) -> Iterator[str]:
    """Yield a file's lines, without its BOM and with LF for every line end."""
    with path.open("rb") as file:
        bom = BOMS.get(encoding, b"")
        if file.read(len(bom)) != bom:
            file.seek(0)
        codec = CODECS.get(encoding, encoding)
        lines = io.TextIOWrapper(file, codec, "extension")
        table = str.maketrans(*RESPELL.get(codec, ("", "")))
        yield from (line.translate(table) for line in lines) if table else lines
