"""Local names, as users give them."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from townvoice.errors import TownVoiceError


def read_vocabulary(entries: Iterable[str]) -> tuple[str, ...]:
    """Return the names in some text files or lists, parted by commas, semicolons, tabs or lines."""
    names = (
        " ".join(name.strip().strip('"').split())
        for entry in entries
        for name in re.split(r"[,;\t\r\n、]", _text(entry))
    )
    return tuple(dict.fromkeys(name for name in names if name))


def _text(entry: str) -> str:
    if os.path.isfile(entry):  # noqa: PTH113 (Path.is_file raises on a long list of names)
        from townvoice.readers import decode

        if Path(entry).suffix.lower() in (".docx", ".pdf", ".xlsx"):
            raise TownVoiceError(f"{entry}: the vocabulary must be plain text. Save it with a name a line.")
        return decode(Path(entry).read_bytes())
    if entry.lower().endswith((".txt", ".csv", ".tsv")):
        raise TownVoiceError(
            f"{entry}: no such vocabulary file. Check its name, or give the names themselves."
        )
    return entry
