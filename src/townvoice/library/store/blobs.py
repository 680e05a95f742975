"""A meeting's original words and its agenda, as JSON. Nothing that a model made of them is kept here."""

import json
import zlib
from dataclasses import asdict
from typing import Any

from townvoice.agenda import Agenda, AgendaEntry
from townvoice.meeting import Meeting, Segment

FORMAT = 2
SEGMENT_FIELDS = ("text", "start", "end", "speaker", "marked")


def pack_original(meeting: Meeting) -> bytes:
    segments = [{name: getattr(segment, name) for name in SEGMENT_FIELDS} for segment in meeting.segments]
    header = {"format": FORMAT, "name": meeting.name, "language": meeting.language, "origin": meeting.origin}
    # Times from the speech models may be NumPy's numbers.
    return zlib.compress(
        json.dumps(header | {"segments": segments}, separators=(",", ":"), default=float).encode()
    )


def unpack_original(packed: bytes | memoryview) -> Meeting:
    stored = json.loads(zlib.decompress(packed))
    segments = tuple(Segment(**segment) for segment in stored["segments"])
    return Meeting(stored["name"], segments, stored["language"], stored["origin"])


def pack_agenda(agenda: Agenda | None) -> dict[str, Any] | None:
    return {"format": FORMAT, "entries": list(map(asdict, agenda.entries))} if agenda else None


def unpack_agenda(stored: dict[str, Any] | None) -> Agenda | None:
    return Agenda(tuple(AgendaEntry(**entry) for entry in stored["entries"])) if stored else None
