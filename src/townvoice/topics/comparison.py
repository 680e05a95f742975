"""Topics' shares by town and by month, counted in remarks and in people."""

import datetime
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

from townvoice.errors import TownVoiceError
from townvoice.topics.taxonomy import OTHER

UNDATED = "undated"


@dataclass(frozen=True, slots=True)
class Record:
    """One remark, as comparisons need it. `text` is needed only to find phrases."""

    town: str
    date: datetime.date | None
    meeting: str
    topic: str | None
    name: str | None = None
    speaker: str | None = None
    text: str = ""
    body: str = ""  # such as "Planning Commission"
    person: str = ""  # a library's key for who made it


@dataclass(frozen=True, slots=True)
class Share:
    """One topic in one group. Someone who raises two topics counts in both, and once in the total."""

    group: str
    topic: str
    remarks: int
    speakers: int
    total_remarks: int
    total_speakers: int

    @property
    def share(self) -> float:
        return self.remarks / self.total_remarks

    @property
    def speaker_share(self) -> float:
        return self.speakers / self.total_speakers


GROUPS: dict[str, Callable[[Record], str]] = {
    "town": lambda record: record.town,
    "month": lambda record: month_of(record.date),
    "year": lambda record: f"{record.date:%Y}" if record.date else UNDATED,
    "meeting": lambda record: record.meeting,
    "all": lambda record: "All",
}


def shares(records: Iterable[Record], by: str = "town") -> list[Share]:
    """Groups in order, and in each the topics that were raised, largest first and "Other" last."""
    if by not in GROUPS:
        raise TownVoiceError(f"Shares cannot be grouped by {by}. Choose from {', '.join(GROUPS)}.")
    return count_shares(
        [(GROUPS[by](record), record.topic or OTHER, who) for who, record in with_people(records)]
    )


def count_shares(remarks: Sequence[tuple[str, str, Hashable]]) -> list[Share]:
    """Return `shares` for remarks that are each given as a group, a topic and the person who made it."""
    group_of, group_and_topic = itemgetter(0), itemgetter(0, 1)
    voices = set(remarks)
    counts, totals = Counter(map(group_and_topic, remarks)), Counter(map(group_of, remarks))
    people = Counter(map(group_and_topic, voices))
    everyone = Counter(map(group_of, {(group, person) for group, _, person in voices}))
    found = [
        Share(group, topic, count, people[group, topic], totals[group], everyone[group])
        for (group, topic), count in counts.items()
    ]
    return sorted(found, key=lambda share: (share.group, share.topic == OTHER, -share.remarks, share.topic))


def month_of(date: datetime.date | None) -> str:
    """Return the group of a day's remarks, when shares are by month."""
    return f"{date:%Y-%m}" if date else UNDATED


def with_people(records: Iterable[Record]) -> Iterator[tuple[Hashable, Record]]:
    """Each record with who made it.

    A library knows its people. Otherwise a name follows a person through a town's meetings, and a speaker
    label holds for one meeting. A remark with neither counts as a person of its own.
    """
    records = list(records)
    named = {_voice(record): record.name for record in records if record.name and record.speaker}
    for number, record in enumerate(records):
        if record.person:
            yield (record.town, record.person), record
        elif name := record.name or named.get(_voice(record)):
            yield (record.town, "".join(filter(str.isalnum, name.casefold()))), record
        else:
            yield (_voice(record) if record.speaker else number), record


def _voice(record: Record) -> Hashable:
    return record.town, record.date, record.meeting, record.speaker
