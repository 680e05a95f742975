"""Who is speaking, from their own introduction or the chair's call. A wrong name is worse than none."""

from townvoice.names.naming import (
    known_name_spans,
    name_speakers,
    own_name_spans,
    public_names,
    speaker_mentions,
    speaker_name,
)

__all__ = [
    "known_name_spans",
    "name_speakers",
    "own_name_spans",
    "public_names",
    "speaker_mentions",
    "speaker_name",
]
