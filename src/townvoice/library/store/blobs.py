"""Segments, turns and remarks as compressed JSON."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from townvoice.meeting import Meeting, Remark, Segment, Turn


def pack_original(meeting: Meeting) -> bytes:
    header = {"name": meeting.name, "language": meeting.language, "origin": meeting.origin}
    return _pack(header | {"segments": _records(meeting.segments), "turns": _records(meeting.turns)})


def unpack_original(packed: bytes | memoryview) -> Meeting:
    stored = json.loads(zlib.decompress(packed))
    segments = tuple(Segment(**segment) for segment in stored.pop("segments"))
    turns = tuple(Turn(**turn | {"clock": tuple(map(tuple, turn["clock"]))}) for turn in stored.pop("turns"))
    return Meeting(**stored, segments=segments, turns=turns)


def pack_remarks(remarks: Iterable[Remark]) -> bytes:
    return _pack(_records(remarks))


def unpack_remarks(packed: bytes | memoryview) -> list[Remark]:
    return [Remark(**row | {"turns": tuple(row["turns"])}) for row in json.loads(zlib.decompress(packed))]


def _records(items: Iterable[Segment | Turn | Remark]) -> list[dict[str, Any]]:
    return [{f.name: getattr(item, f.name) for f in fields(item) if f.name != "labels"} for item in items]


def _pack(value: object) -> bytes:
    # NumPy's scalars come in from the models.
    return zlib.compress(
        json.dumps(value, separators=(",", ":"), default=lambda number: number.item()).encode()
    )
