"""A meeting's original words as compressed JSON. Nothing that a model made of them is kept here."""

import json
import zlib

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
