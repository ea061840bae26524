"""How texts are compared and quoted."""

from __future__ import annotations

import json
import unicodedata
from typing import Any

Json = dict[str, Any]  # an object in metrics.json

BLANK = " \t\r\n\u00a0\u3000"


def fold(text: str) -> str:
    """Return the form in which names, cells and keys are compared."""
    composed = unicodedata.normalize("NFC", text.strip(BLANK))
    return unicodedata.normalize("NFC", composed.casefold())


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
