"""Public turns into remarks: one for each person's time at the microphone."""

from collections.abc import Sequence

from townvoice.meeting import CUT, Remark, Turn
from townvoice.remarks.spans import OUTSIDE
from townvoice.remarks.words import FUNCTION_WORDS, split_words

LONGEST_INTERRUPTION = 60  # words
LONGEST_SILENCE = 90.0  # seconds
FEWEST_WORDS = 3
COURTESIES = frozenset(
    split_words("hi hello hey good morning afternoon evening thank thanks much okay ok yes yeah oh um uh")
    + split_words("well right sorry hear great everyone I'm it's")
)


def size(turns: Sequence[Turn]) -> int:
    return sum(turn.text.count(" ") + 1 for turn in turns)


def same_speech(turns: Sequence[Turn], last: int, at: int) -> bool:
    """Judge by speakers and closeness whether the public turn `at` carries on the public turn `last`."""
    before, turn, between = turns[last], turns[at], turns[last + 1 : at]
    silence = turn.start - before.end if turn.start is not None and before.end is not None else 0
    if size(between) > LONGEST_INTERRUPTION or silence > LONGEST_SILENCE:
        return False
    return turn.speaker == before.speaker and (turn.speaker is not None or not between)


def group_turns(turns: Sequence[Turn], stretches: Sequence[int] = ()) -> list[list[int]]:
    """Return the positions of each remark's turns, given the number of the stretch that each turn is in.

    A turn outside the structure's stretches was made public by a rule or a person, and goes by its speaker.
    """
    groups: list[list[int]] = []
    current = OUTSIDE  # the stretch of the last group
    for at, turn in enumerate(turns):
        if turn.kind == "other":
            continue
        stretch = stretches[at] if stretches else OUTSIDE
        if OUTSIDE not in (stretch, current):
            goes_on = stretch == current
        else:
            last = groups[-1][-1] if groups else None
            goes_on = last is not None and turn.kind == turns[last].kind and same_speech(turns, last, at)
        if goes_on:
            groups[-1].append(at)
        else:
            groups.append([at])
        current = max(stretch, current) if goes_on else stretch
    return groups


def assemble(meeting: str, turns: Sequence[Turn], groups: Sequence[Sequence[int]]) -> tuple[Remark, ...]:
    return tuple(
        remark(meeting, turns, group) for group in groups if says_something([turns[at] for at in group])
    )


def says_something(turns: Sequence[Turn]) -> bool:
    """A lone “Can you hear me?” is the public's turn but no remark, unless a person says that it is."""
    said = {word for turn in turns for word in split_words(turn.text)} - FUNCTION_WORDS - COURTESIES
    return len(said) >= FEWEST_WORDS or any(turn.confidence == 1 for turn in turns)


def remark(meeting: str, turns: Sequence[Turn], group: Sequence[int]) -> Remark:
    own = [turns[at] for at in group]
    text = " ".join(
        turns[at].text if at == group[0] or at - 1 in group else f"{CUT} {turns[at].text}" for at in group
    )
    longest = max(own, key=lambda turn: len(turn.text))
    return Remark(
        meeting,
        longest.kind,
        own[0].start,
        own[-1].end,
        longest.speaker,
        None,
        round(sum(turn.confidence * size([turn]) for turn in own) / size(own), 3),
        text,
        tuple(group),
    )
