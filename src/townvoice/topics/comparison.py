"""Topics' shares by town and by month, counted in remarks and in people."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass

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
    "month": lambda record: f"{record.date:%Y-%m}" if record.date else UNDATED,
    "year": lambda record: f"{record.date:%Y}" if record.date else UNDATED,
    "meeting": lambda record: record.meeting,
    "all": lambda record: "All",
}


def shares(records: Iterable[Record], by: str = "town") -> list[Share]:
    """Groups in order, and in each the topics that were raised, largest first and "Other" last."""
    if by not in GROUPS:
        raise TownVoiceError(f"Shares cannot be grouped by {by}. Choose from {', '.join(GROUPS)}.")
    remarks: dict[str, Counter[str]] = defaultdict(Counter)
    people: dict[str, dict[str, set[Hashable]]] = defaultdict(lambda: defaultdict(set))
    for person, record in with_people(records):
        group, topic = GROUPS[by](record), record.topic or OTHER
        remarks[group][topic] += 1
        people[group][topic].add(person)
    found = []
    for group, counts in sorted(remarks.items()):
        everyone = len(set().union(*people[group].values()))
        for topic in sorted(counts, key=lambda topic: (topic == OTHER, -counts[topic], topic)):
            found.append(
                Share(group, topic, counts[topic], len(people[group][topic]), counts.total(), everyone)
            )
    return found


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
