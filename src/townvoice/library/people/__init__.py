"""A town's speakers as people. All of this is for editors: nothing public gathers one resident's remarks."""

from townvoice.library.people.deciding import confirm, keep_apart, part, undo
from townvoice.library.people.listing import Person, find_people, repeat_speakers
from townvoice.library.people.suggestions import Pair, suggest_people, suggested_pairs

__all__ = [
    "Pair", "Person", "confirm", "find_people", "keep_apart", "part", "repeat_speakers", "suggest_people",
    "suggested_pairs", "undo",
]  # fmt: skip
