"""How many people spoke for and against each item."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from townvoice.meeting import Meeting, Stance


@dataclass(frozen=True, slots=True)
class Tally:
    """The people who spoke on one item, by side. `unclear` includes those who took no position."""

    in_favour: int = 0
    against: int = 0
    mixed: int = 0
    unclear: int = 0

    @property
    def people(self) -> int:
        return self.in_favour + self.against + self.mixed + self.unclear


def tally(meeting: Meeting, people: Sequence[Hashable] | None = None) -> list[Tally]:
    """Return a tally for each of the meeting's items, in which a person counts once.

    `people` has a key for each remark, and remarks with equal keys are one person's. By default those are the
    remarks whose speakers gave the same full name. Someone who took two different sides counts as mixed.
    """
    sides: list[dict[Hashable, set[Stance]]] = [defaultdict(set) for _ in meeting.items]
    for remark, person in zip(meeting.remarks, people or people_by_name(meeting), strict=True):
        if remark.item is not None:
            sides[remark.item][person] |= {remark.stance} - {"none", "unclear"}
    counts = (Counter(map(_side_of_person, by_person.values())) for by_person in sides)
    return [Tally(count["for"], count["against"], count["mixed"], count["unclear"]) for count in counts]


def people_by_name(meeting: Meeting) -> list[Hashable]:
    """Return a key for each remark. A first name alone does not show that two speakers are one person."""
    names = [(remark.name or "").casefold().split() for remark in meeting.remarks]
    return [(name[0], name[-1]) if len(name) > 1 else at for at, name in enumerate(names)]


def _side_of_person(sides: set[Stance]) -> Stance:
    return "mixed" if len(sides) > 1 else next(iter(sides), "unclear")
