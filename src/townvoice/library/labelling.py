"""Several editors' independent labels: their agreement, their majority, and meetings to train on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Any

from townvoice import meeting as plain
from townvoice.errors import TownVoiceError
from townvoice.library.corrections import current_words
from townvoice.library.models import Labelling, Meeting, Status, Transcript
from townvoice.library.store.blobs import unpack_original
from townvoice.library.store.transactions import snapshot, writing
from townvoice.revision.anchors import Anchor
from townvoice.revision.replay import covered_turns
from townvoice.revision.words import Words

CHOICES: dict[str, tuple[str, ...]] = {"section": plain.KINDS, "role": ("other", "public", "official")}

Labels = dict[str, list[str]]  # for "section" and "role", a value for each turn


@dataclass(frozen=True, slots=True)
class Agreement:
    """Krippendorff's alpha for nominal labels. None where it is undefined, as when all labels are alike."""

    editors: int
    meetings: int
    turns: int
    section: float | None
    role: float | None  # over the turns that each editor put inside a period


def save_labels(
    meeting: Meeting, author: str, sections: Sequence[str], roles: Sequence[str], *, finished: bool = False
) -> Labelling:
    """One editor's section and role for every turn, in place of their earlier ones."""
    with writing():
        words = current_words(meeting)
        if not len(sections) == len(roles) == len(words.turns):
            raise TownVoiceError(f"{meeting}: its turns have changed since you opened it. Reload it.")
        runs = [*_runs(words, "section", sections), *_runs(words, "role", roles)]
        saved = {"runs": runs, "finished": finished}
        return Labelling.objects.update_or_create(meeting=meeting, author=author, defaults=saved)[0]


def labels_of(meeting: Meeting, author: str) -> Labels:
    """On the present turns. All "other" if the editor has not begun."""
    labelling = meeting.labellings.filter(author=author).first()
    return _on_turns(current_words(meeting), labelling.runs if labelling else [])


def agreement(meeting: Meeting | None = None) -> Agreement:
    """Among finished labellings of one meeting, or of every meeting that has two or more."""
    finished = Labelling.objects.filter(finished=True, **({"meeting": meeting} if meeting else {}))
    sections: list[Sequence[str]] = []
    roles: list[Sequence[str]] = []
    editors, meetings = set(), 0
    for _, group in groupby(
        finished.select_related("meeting").order_by("meeting"), lambda row: row.meeting_id
    ):
        if len(rows := list(group)) > 1:
            words = current_words(rows[0].meeting)
            labels = [_on_turns(words, row.runs) for row in rows]
            for turn in range(len(words.turns)):
                sections.append([own["section"][turn] for own in labels])
                roles.append([own["role"][turn] for own in labels if own["section"][turn] != "other"])
            editors |= {row.author for row in rows}
            meetings += 1
    return Agreement(len(editors), meetings, len(sections), alpha(sections), alpha(roles))


def alpha(units: Sequence[Sequence[str]]) -> float | None:
    """Krippendorff's alpha, given the nominal values that each unit received."""
    totals: Counter[str] = Counter()
    disagreement = 0.0
    for values in units:
        if len(values) > 1:
            totals.update(values)
            disagreement += _unlike_pairs(Counter(values)) / (len(values) - 1)
    by_chance = _unlike_pairs(totals)
    return 1 - (totals.total() - 1) * disagreement / by_chance if by_chance else None


def set_checked(meeting: Meeting, checked: bool = True) -> None:
    """Say that an editor has been through the whole meeting, so that its labels are fit to train on."""
    with writing():
        Meeting.objects.filter(pk=meeting.pk).update(checked=checked)
    meeting.checked = checked


def checked_meetings() -> Iterator[plain.Meeting]:
    """For `remarks.train`. Each finished labelling has a vote, and so have a checked meeting's own labels."""
    labelled = Labelling.objects.filter(finished=True).values("meeting")
    analysed = Meeting.objects.filter(status=Status.ANALYSED, kind="meeting", language="en").order_by("id")
    for meeting in list(analysed.filter(checked=True) | analysed.filter(id__in=labelled)):
        with snapshot():
            words, original = current_words(meeting), Transcript.objects.get(meeting=meeting).original
            withheld = set(meeting.turns.filter(withheld=True).values_list("position", flat=True))
            ballots = [_on_turns(words, row.runs) for row in meeting.labellings.filter(finished=True)]
        turns = [
            _by_majority(turn, [(own["section"][at], own["role"][at]) for own in ballots], meeting.checked)
            for at, turn in enumerate(words.turns)
            if at not in withheld
        ]
        yield replace(unpack_original(original), name=str(meeting), turns=tuple(turns))


def _by_majority(turn: plain.Turn, ballots: list[tuple[str, str]], checked: bool) -> plain.Turn:
    """A tie goes to the meeting's own label, if that is among the tied."""
    if not ballots:
        return turn
    ballots = [(section, "public" if role == "public" else "other") for section, role in ballots]
    own = (turn.section, turn.role)
    chosen: list[Any] = []
    for field, present in enumerate(own):
        votes = Counter(ballot[field] for ballot in [*ballots, *[own] * checked])
        chosen.append(max(votes, key=lambda value: (votes[value], value == present, value)))
    section, role = chosen
    return replace(
        turn, section=section, role=role, kind=section if role == "public" else "other", confidence=1.0
    )


def _unlike_pairs(counts: Counter[str]) -> int:
    return counts.total() ** 2 - sum(count**2 for count in counts.values())


def _runs(words: Words, field: str, values: Sequence[str]) -> Iterator[dict[str, Any]]:
    for value, group in groupby(range(len(values)), values.__getitem__):
        if value not in CHOICES[field]:
            raise TownVoiceError(f'"{value}" is not a {field}. Choose from {", ".join(CHOICES[field])}.')
        if value != "other":
            turns = list(group)
            anchor = Anchor.over(words, words.of_turns(turns[0], turns[-1]))
            yield {"anchor": asdict(anchor), "field": field, "value": value}


def _on_turns(words: Words, runs: Sequence[dict[str, Any]]) -> Labels:
    labels = {field: ["other"] * len(words.turns) for field in CHOICES}
    for run in runs:
        for turn in covered_turns(words, Anchor(**run["anchor"]).find(words)):
            labels[run["field"]][turn] = run["value"]
    return labels
