"""Which items take up a matter again, such as the vote that comes an hour after its hearing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from townvoice.agenda.entries import AgendaEntry
from townvoice.agenda.numerals import number_key
from townvoice.agenda.subjects import Rarity, likeness, terms
from townvoice.agenda.talk import Talk
from townvoice.meeting import Item

# How alike the talk of two items must be for them to be one matter, and how alike if they have one number.
ALIKE, ALIKE_WITH_NUMBER = 0.3, 0.2
LOOKING_BACK = 40  # undecided items


def with_resumed(talk: Talk, items: Sequence[Item], entries: Mapping[int, AgendaEntry]) -> list[Item]:
    """Point each item of business to the earlier one that has its entry in the agenda, or its subject.

    A consent agenda that is taken up again, after the matters that were pulled from it, resumes too.
    """
    counts = [terms(talk.plain[item.words.start : item.words.stop]) for item in items]
    subjects = list(map(Rarity(counts).subject, counts))
    numbers = [number_key(item.number or "") for item in items]

    def is_same_matter(earlier: int, later: int) -> bool:
        if earlier in entries and later in entries:
            return False
        if numbers[earlier] and numbers[later] and numbers[earlier] != numbers[later]:
            return False
        least = ALIKE_WITH_NUMBER if numbers[earlier] and numbers[later] else ALIKE
        return likeness(subjects[earlier], subjects[later]) >= least

    firsts: dict[AgendaEntry | str, int] = {}
    undecided: list[int] = []
    found = []
    for at, item in enumerate(items):
        first = firsts.setdefault("consent agenda", at) if item.type == "consent" else at
        if item.type == "business":
            first = next((each for each in undecided[-LOOKING_BACK:] if is_same_matter(each, at)), at)
            first = firsts.setdefault(entries[at], first) if at in entries else first
            if first == at and item.outcome == "none":
                undecided.append(at)
        found.append(replace(item, resumes=None if first == at else first))
    return found
