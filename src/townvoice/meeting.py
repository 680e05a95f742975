"""The dataclasses that describe a meeting, which each stage of the analysis passes to the next.

Times are seconds on the file's clock, or None if the file has no times.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, zip_longest
from typing import Any, Literal

Kind = Literal["other", "comment", "hearing"]
Role = Literal["other", "public"]
ItemType = Literal["business", "consent", "comment", "report", "procedure"]
Outcome = Literal["none", "approved", "denied", "postponed", "unclear"]
Stance = Literal["none", "for", "against", "mixed", "unclear"]
ITEM_TYPES: tuple[ItemType, ...] = ("business", "consent", "comment", "report", "procedure")
OUTCOMES: tuple[Outcome, ...] = ("approved", "denied", "postponed", "unclear", "none")
STANCES: tuple[Stance, ...] = ("for", "against", "mixed", "unclear", "none")
KINDS: tuple[Kind, ...] = ("other", "comment", "hearing")
ROLES: tuple[Role, ...] = ("other", "public")
CUT = "[…]"
TOPIC_RANKS = ("topic", "second_topic", "third_topic")  # the fields of a remark that hold its topics


@dataclass(frozen=True, slots=True)
class Segment:
    """Timed text as a file gives it: a cue, a table row or a paragraph."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    marked: bool = False  # the file marks a change of speaker here, as `>>` does
    labels: Mapping[str, str] = field(default_factory=dict, compare=False)  # only for training and scoring


@dataclass(frozen=True, slots=True)
class Turn:
    """One stretch of one person's speech. `speaker` is None when the file does not say who it is."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    # Known times inside it, as (offset into text, seconds), in order.
    clock: tuple[tuple[int, float], ...] = ()
    section: Kind = "other"
    role: Role = "other"
    kind: Kind = "other"
    confidence: float = 1.0  # how sure the model is of `kind`

    def time_at(self, offset: int) -> float | None:
        """Return when the character at `offset` was spoken, interpolating between the known times."""
        if self.start is None or self.end is None:
            return self.start
        after = bisect_right(self.clock, offset, key=lambda point: point[0])
        left, begins = self.clock[after - 1] if after else (0, self.start)
        right, ends = self.clock[after] if after < len(self.clock) else (len(self.text), self.end)
        return begins + (ends - begins) * (offset - left) / max(right - left, 1)


@dataclass(frozen=True, slots=True)
class Remark:
    """One person's time at the microphone. `text` is its turns' text, with `CUT` at each interruption."""

    meeting: str
    kind: Kind
    start: float | None
    end: float | None
    speaker: str | None
    name: str | None  # as heard, so perhaps misspelt
    confidence: float
    text: str
    turns: tuple[int, ...]  # positions in Meeting.turns
    topic: str | None = None
    topic_confidence: float | None = None
    runner_up: str | None = None
    gist: str | None = None
    item: int | None = None  # position in Meeting.items of the matter that it is about
    stance: Stance = "none"  # the speaker's side on that item's proposal
    stance_evidence: str | None = None
    stance_words: range | None = None  # the positions of that evidence among the meeting's words
    checked: frozenset[str] = frozenset()  # which of "item" and "stance" an editor has set or confirmed
    second_topic: str | None = None  # further topics that it raises
    third_topic: str | None = None

    @property
    def topics(self) -> list[str]:
        """Up to three topics, the main one first."""
        return [topic for name in TOPIC_RANKS if (topic := getattr(self, name))]

    def with_topics(self, topics: Sequence[str], confidence: float | None, runner_up: str | None) -> "Remark":
        """Return the remark with these topics, the main one first, in place of those that it has."""
        ranked: dict[str, Any] = dict(zip_longest(TOPIC_RANKS, topics))
        return replace(self, **ranked, topic_confidence=confidence, runner_up=runner_up)


@dataclass(frozen=True, slots=True)
class Item:
    """One chapter of a meeting: a matter of business, a comment period, a report or procedure."""

    words: range  # positions among the meeting's words, which are its turns' texts split at white space
    start: float | None
    end: float | None
    type: ItemType
    number: str | None = None
    title: str | None = None
    outcome: Outcome = "none"
    decided: float | None = None  # when the result is announced
    yes: int | None = None
    no: int | None = None
    evidence: str | None = None  # the words that announce the result
    evidence_words: range | None = None
    title_words: range | None = None  # None unless the title is taken from what was said
    resumes: int | None = None  # position of the earlier item in which this matter was first taken up
    checked: frozenset[str] = frozenset()  # the fields that an editor has set or confirmed


@dataclass(frozen=True, slots=True)
class Period:
    """A stretch in which the public may speak."""

    kind: Kind
    start: float | None
    end: float | None
    turns: range


@dataclass(frozen=True, slots=True)
class Meeting:
    """One meeting's words, and whatever has been found in them so far.

    Reading a file fills `segments`. Finding the remarks fills `turns`, `remarks`, `items` and `model`.
    """

    name: str
    segments: tuple[Segment, ...] = ()
    language: str = "en"  # ISO 639-1
    origin: str = ""  # where the words came from, such as "vtt" or "whisper-small"
    turns: tuple[Turn, ...] = ()
    remarks: tuple[Remark, ...] = ()
    model: str = ""  # the version of the model that found the remarks
    items: tuple[Item, ...] = ()  # in order, with no gaps
    day: str = ""  # its date as written in a table's date column, if it has one

    def titles_for(self, remarks: Sequence[Remark]) -> list[str]:
        """Return the title of the item that each remark is about, or "" where it has none."""
        return ["" if remark.item is None else self.items[remark.item].title or "" for remark in remarks]

    @property
    def periods(self) -> list[Period]:
        """The comment periods and hearings, in order."""
        found = []
        for section, run in groupby(range(len(self.turns)), key=lambda at: self.turns[at].section):
            if section != "other":
                span = list(run)
                first, last = span[0], span[-1]
                found.append(
                    Period(section, self.turns[first].start, self.turns[last].end, range(first, last + 1))
                )
        return found
