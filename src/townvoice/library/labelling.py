"""Several editors' independent labels: their agreement, their majority, and meetings to train on."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

from townvoice import meeting as plain
from townvoice.errors import TownVoiceError
from townvoice.library.models import Action, Correction, Labelling, Meeting, Status
from townvoice.library.store.blobs import unpack_original
from townvoice.library.store.loading import load
from townvoice.library.store.log import add_fix, set_undone
from townvoice.library.store.transactions import writing
from townvoice.revision import making
from townvoice.revision.fixes import RECAPPING, read_passage
from townvoice.revision.places import END
from townvoice.revision.revised import Revised
from townvoice.revision.words import overlap

CHOICES: dict[str, tuple[str, ...]] = {"section": plain.KINDS, "role": ("other", "public", "official")}

Labels = dict[str, list[str]]  # for "section" and "role", a value for each turn
SavedLabels = Sequence[Sequence[Any]]  # one editor's labels, in the form of `Labelling.turns`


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
    """Store one editor's section and role for every turn, in place of their earlier ones."""
    for field, values in {"section": sections, "role": roles}.items():
        if wrong := set(values) - set(CHOICES[field]):
            raise TownVoiceError(f'"{min(wrong)}" is not a {field}. Choose from {", ".join(CHOICES[field])}.')
    with writing():
        edges = [turn.edge for turn in meeting.turns.only("begins", "meeting")]
        if not len(sections) == len(roles) == len(edges):
            raise TownVoiceError(f"{meeting}: its turns have changed since you opened it. Reload it.")
        turns = list(zip(pairwise([*edges, END]), sections, roles, strict=True))
        saved = {"turns": turns, "finished": finished}
        return Labelling.objects.update_or_create(meeting=meeting, author=author, defaults=saved)[0]


def labels_of(meeting: Meeting, author: str) -> Labels:
    """Return an editor's labels on the present turns. All are "other" if the editor has not begun."""
    labelling = meeting.labellings.filter(author=author).first()
    return _on_turns(load(meeting).revised, labelling.turns if labelling else [])


def agreement(meeting: Meeting | None = None) -> Agreement:
    """Measure how far editors agree, over one meeting or over all that have two or more finished labellings.

    It counts the turns as the editors saw them, so no later model or fix changes it.
    """
    finished = Labelling.objects.filter(finished=True, **({"meeting": meeting} if meeting else {}))
    sections: list[Sequence[str]] = []
    roles: list[Sequence[str]] = []
    editors, meetings = set(), 0
    for _, group in groupby(finished.order_by("meeting"), lambda row: row.meeting_id):
        if len(rows := list(group)) > 1:
            for votes in _side_by_side([row.turns for row in rows]):
                sections.append([section for section, _ in votes])
                roles.append([role for section, role in votes if section != "other"])
            editors |= {row.author for row in rows}
            meetings += 1
    return Agreement(len(editors), meetings, len(sections), alpha(sections), alpha(roles))


def alpha(units: Sequence[Sequence[str]]) -> float | None:
    """Return Krippendorff's alpha, given the nominal values that each unit received."""
    totals: Counter[str] = Counter()
    disagreement = 0.0
    for values in units:
        if len(values) > 1:
            totals.update(values)
            disagreement += _unlike_pairs(Counter(values)) / (len(values) - 1)
    by_chance = _unlike_pairs(totals)
    return 1 - (totals.total() - 1) * disagreement / by_chance if by_chance else None


def set_checked(meeting: Meeting, checked: bool = True, *, author: str = "") -> None:
    """Say that an editor has been through the whole meeting, or take that back.

    It is an entry in the meeting's log, which settles every label and remark and makes them fit to train on.
    """
    meeting.refresh_from_db()
    if checked and not meeting.checked:
        add_fix(meeting, author, lambda now: making.check(now.revised, [one.turns for one in now.remarks]))
    elif not checked and (entries := list(meeting.corrections.filter(action=Action.CHECK, undone_at=None))):
        set_undone(entries, True)
        meeting.refresh_from_db()


def checked_meetings() -> Iterator[plain.Meeting]:
    """Yield each checked or labelled meeting, with its turns labelled by majority, for `remarks.train`.

    Each finished labelling has a vote, and so do a checked meeting's own labels.
    """
    labelled = Labelling.objects.filter(finished=True).values("meeting")
    analysed = Meeting.objects.filter(status=Status.ANALYSED, kind="meeting", language="en", held=False)
    for meeting in list((analysed.filter(checked=True) | analysed.filter(id__in=labelled)).order_by("id")):
        stored = load(meeting)
        ballots = [_on_turns(stored.revised, row.turns) for row in meeting.labellings.filter(finished=True)]
        turns = [
            _by_majority(turn, [(own["section"][at], own["role"][at]) for own in ballots], meeting.checked)
            for at, turn in enumerate(stored.revised.turns)
            if not stored.turns[at].withheld
        ]
        yield replace(unpack_original(stored.transcript.original), name=str(meeting), turns=tuple(turns))


def corrected_recaps() -> Iterator[plain.Meeting]:
    """Yield each meeting in which editors have settled an item or a side, for the recap to learn from."""
    fixed = Correction.objects.filter(action__in=RECAPPING, undone_at=None, lost=False).values("meeting")
    for meeting in list(
        Meeting.objects.filter(id__in=fixed, status=Status.ANALYSED, held=False).order_by("id")
    ):
        stored = load(meeting)
        analysed = stored.earlier.meeting
        remarks = (
            replace(remark, checked=frozenset()) if row.withheld else remark
            for remark, row in zip(analysed.remarks, stored.remarks, strict=True)
        )
        yield replace(analysed, segments=stored.material.original.segments, remarks=tuple(remarks))


def _by_majority(turn: plain.Turn, ballots: list[tuple[str, str]], checked: bool) -> plain.Turn:
    """Return a turn with the section and role that most editors gave it. A tie favours its own label."""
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


def _side_by_side(labellings: Sequence[SavedLabels]) -> Iterator[list[tuple[str, str]]]:
    """Yield the editors' sections and roles for each turn that any of them saw begin."""
    seen = [[(read_passage(passage), section, role) for passage, section, role in own] for own in labellings]
    for edge in sorted({passage.start for own in seen for passage, _, _ in own}):
        latest = (own[bisect_right(own, edge, key=lambda turn: turn[0].start) - 1] for own in seen if own)
        yield [(section, role) for passage, section, role in latest if passage.holds(edge)]


def _on_turns(revised: Revised, seen: SavedLabels) -> Labels:
    """Give each present turn the labels that most of its words were given."""
    votes: list[Counter[tuple[str, str]]] = [Counter() for _ in revised.turns]
    for passage, section, role in seen:
        words = revised.positions(read_passage(passage))
        for turn in revised.turns_of(words):
            votes[turn][section, role] += len(overlap(words, revised.of_turns(turn, turn)))
    chosen = [max(own, key=own.__getitem__, default=("other", "other")) for own in votes]
    return {"section": [section for section, _ in chosen], "role": [role for _, role in chosen]}
