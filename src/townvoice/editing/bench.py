"""What the editor's page shows around one turn."""

import hashlib
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import lru_cache

from townvoice import topics
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, current_library
from townvoice.library.models import Action, Correction, Meeting, Remark, Turn
from townvoice.library.published import View

DOUBTFUL_BELOW = 0.9
SHORTEST_REMARK = 100  # characters
MOST_DOUBTS = 6


def reasons(meeting: Meeting, turn: int) -> list[str]:
    """Return the model's reasons for its labels on one turn."""
    try:
        explained = _cached_reasons(meeting, meeting.cache_key)
    except TownVoiceError as error:  # the page must still open, so that an editor can withhold and redact
        return [str(error)]
    return explained[turn] if turn < len(explained) else []


@lru_cache(maxsize=8)
def _cached_reasons(meeting: Meeting, _cache_key: Hashable) -> list[list[str]]:
    return corrections.explain(meeting)


def topic_names() -> Sequence[str]:
    with suppress(TownVoiceError):  # a broken topics.toml is reported when a fix needs it
        return topics.library_taxonomy(current_library().folder).names
    return ()


def hidden_words(turn: Turn) -> list[tuple[int, str]]:
    """Return where each of a turn's masks begins, and the words under it."""
    return [(start, turn.original[start:end]) for start, end in turn.masks]


def turn_digest(view: View, at: int) -> str:
    """Return a string that stays the same while a turn's words, its edges and its remark do."""
    turn, following = view.turns[at], [(each.begins, each.original) for each in view.turns[at + 1 : at + 2]]
    remark = [(each.text, each.name) for each in view.remarks if each.id == turn.remark_id]
    return hashlib.sha256(
        repr((turn.begins, turn.original, turn.kind, following, remark)).encode()
    ).hexdigest()[:24]


def turn_as_seen(view: View, digest: str, was_at: int) -> int | None:
    """Return the present position of the turn with that digest, or None if it has changed."""
    nearest_first = sorted(range(len(view.turns)), key=lambda at: abs(at - was_at))
    return next((at for at in nearest_first if turn_digest(view, at) == digest), None)


def appearance(meeting: Meeting) -> object:
    """Return all that an editor can see of a meeting's analysis, to tell whether it has changed."""
    turns = meeting.turns.values_list("original", "masks", "speaker", "section", "role", "kind")
    shown = ("turns", "name", "topic", "verified", "item", "stance", "checked")
    remarks, items = Remark.everything.filter(meeting=meeting).values_list(*shown), meeting.items.values()
    marks = Meeting.objects.values_list("checked", "held").get(pk=meeting.pk)
    return list(turns), list(remarks), list(items), marks


def remark_at(meeting: Meeting, turn: int) -> Remark | None:
    """Return the remark that a turn is part of, even a withheld one."""
    places = Remark.everything.filter(meeting=meeting).values_list("id", "turns")
    return Remark.everything.filter(id__in=[id for id, turns in places if turn in turns]).first()


def period_around(turns: Sequence[Turn], at: int) -> range:
    """Return the turns of the period or hearing that holds a turn, or that turn alone if it is in none."""
    first = last = at
    if (section := turns[at].section) != "other":
        while first and turns[first - 1].section == section:
            first -= 1
        while last + 1 < len(turns) and turns[last + 1].section == section:
            last += 1
    return range(first, last + 1)


def neighbours_in_review(
    waiting: Sequence[Remark], remark: Remark | None
) -> tuple[Remark | None, Remark | None]:
    """Return the remarks before and after one in the review queue.

    For one not in it, the next is the first.
    """
    if remark not in waiting:
        return None, next(iter(waiting), None)
    at = waiting.index(remark)
    return waiting[at - 1] if at else None, waiting[(at + 1) % len(waiting)] if len(waiting) > 1 else None


def perhaps_missed(turns: Sequence[Turn]) -> list[Turn]:
    """Return the longer turns that the model was least sure were not remarks."""
    doubtful = (turn for turn in turns if turn.kind == "other" and turn.confidence < DOUBTFUL_BELOW)
    long_enough = (turn for turn in doubtful if len(turn.original) >= SHORTEST_REMARK)
    return sorted(long_enough, key=lambda turn: turn.confidence)[:MOST_DOUBTS]


def turns_of(correction: Correction, view: View) -> range:
    """Return the turns that hold a fix's first words now, or the turn where they were."""
    passages = correction.as_fix().passages
    for passage in passages[-1:] if correction.action == Action.ITEM_START else passages:
        words = view.revised.positions(passage)
        return view.revised.turns_of(words or range(words.start, words.start + 1))
    return range(0)


def withholding(remark: Remark, view: View) -> Correction | None:
    """Return the fix that withholds a remark."""
    log = remark.meeting.corrections.filter(action=Action.WITHHOLD, undone_at=None)
    return next((fix for fix in log if set(remark.turns).intersection(turns_of(fix, view))), None)
