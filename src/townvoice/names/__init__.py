"""Who is speaking, from their own introduction or the chair's call. A wrong name is worse than none."""

from townvoice.names.naming import name_speakers, speaker_mentions
from townvoice.names.others import name_called, name_spans
from townvoice.names.own import own_name_spans
from townvoice.names.speaker import speaker_name

__all__ = ["name_called", "name_spans", "name_speakers", "own_name_spans", "speaker_mentions", "speaker_name"]
