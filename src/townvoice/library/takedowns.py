"""A record, kept outside the database, of what people have hidden or taken back.

Restoring a backup replaces the database and leaves this record alone. So whatever was hidden after the backup
was made can be hidden again, even if the database that knew of it is ruined. Each entry is one small file.
"""

import hashlib
import json
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from filelock import FileLock

from townvoice.drafts import write_whole
from townvoice.library.folder import JUST_RESTORED, TAKEDOWNS, current_library

Details = dict[str, Any]

# Sent when a restored library is first opened. A receiver applies its entries again, and returns a line about
# each thing that it changed.
restored = Signal()


def record(kind: str, name: str, details: Details) -> None:
    """Keep what is needed to hide one thing again. It replaces any earlier entry of that kind and name."""
    file, content = _file(kind, name), json.dumps(details, sort_keys=True).encode()
    if not file.exists() or file.read_bytes() != content:
        write_whole(file, content)


def forget(kind: str, name: str) -> None:
    """Delete the entry of something that is shown again, once the database has stored that change."""
    transaction.on_commit(partial(_file(kind, name).unlink, missing_ok=True))


def recorded(kind: str) -> list[Details]:
    """Return every entry of a kind. One that a power cut has emptied is passed over."""
    entries = []
    for file in sorted((current_library().folder / TAKEDOWNS / kind).glob("*.json")):
        with suppress(ValueError):
            entries.append(json.loads(file.read_bytes()))
    return entries


def apply_again() -> list[str]:
    """Hide again in a restored library everything that is recorded, and return a line about each change."""
    marker = current_library().folder / JUST_RESTORED
    with FileLock(marker.with_suffix(".lock")):
        if not marker.exists():  # another process came first
            return []
        lines = [line for _, own in restored.send(None) for line in own or ()]
        marker.unlink()
    return lines


def _file(kind: str, name: str) -> Path:
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32]
    return current_library().folder / TAKEDOWNS / kind / f"{digest}.json"
