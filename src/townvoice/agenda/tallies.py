"""How many people spoke for and against each item."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from townvoice.meeting import Meeting
from townvoice.people import people_in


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

    `people` has a key for each remark, and remarks with equal keys are one person's. By default they come
    from `people.people_in`. Someone who took two different sides counts as mixed.
    """
    people = people or people_in(
        [(str(at), each.name, each.speaker) for at, each in enumerate(meeting.remarks)]
    )
    spoken = list(zip(people, meeting.remarks, strict=True))
    return [
        tally_of((person, remark.stance) for person, remark in spoken if remark.item == at)
        for at in range(len(meeting.items))
    ]


def tally_of(remarks: Iterable[tuple[Hashable, str]]) -> Tally:
    """Return the tally of one item, given the person and the side of each remark on it."""
    sides: dict[Hashable, set[str]] = defaultdict(set)
    for person, side in remarks:
        sides[person] |= {side} - {"none", "unclear"}
    count = Counter(map(_side_of_person, sides.values()))
    return Tally(count["for"], count["against"], count["mixed"], count["unclear"])


def _side_of_person(sides: set[str]) -> str:
    return "mixed" if len(sides) > 1 else next(iter(sides), "unclear")
