"""How texts are compared and quoted."""

from __future__ import annotations

import json
import unicodedata
from typing import Any

Json = dict[str, Any]  # an object in metrics.json

BLANK = " \t\r\n\u00a0\u3000"


def fold(text: str) -> str:
    """Return the form in which names, cells and keys are compared."""
    return fold_case(text.strip(BLANK))


def fold_case(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFC", text).casefold())


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


ASCII_SIGNS = str.maketrans("０１２３４５６７８９٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹−＋，－．／：", "0123456789" * 3 + "-+,-./:")


def ascii_digits(text: str) -> str:
    """Write the digits, signs and marks of numbers and dates in ASCII."""
    return text.translate(ASCII_SIGNS)
