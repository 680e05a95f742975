"""Public turns into remarks: one for each person's time at the microphone."""

from collections.abc import Mapping, Sequence

from townvoice.meeting import CUT, Remark, Turn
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


def goes_on(turns: Sequence[Turn], group: Sequence[int], at: int) -> bool:
    """Whether the public turn `at` carries on the remark made of the turns in `group`."""
    last, turn, between = turns[group[-1]], turns[at], turns[group[-1] + 1 : at]
    silence = turn.start - last.end if turn.start is not None and last.end is not None else 0
    if turn.kind != last.kind or size(between) > LONGEST_INTERRUPTION or silence > LONGEST_SILENCE:
        return False
    opening = 0.5 if turn.opening is None else max(each.opening or 0 for each in (*between, turn))
    if turn.speaker is None or last.speaker is None:
        # A few words before a speech, such as a check of the microphone, are its start.
        return (
            opening < 0.3
            or (opening < 0.5 and not between)
            or (not between and size([turns[each] for each in group]) < 15)
        )
    if turn.speaker == last.speaker:
        # Diarizers give like voices one label, so a clear new start after a whole remark is a new person.
        return opening < 0.85 or size([turns[each] for each in group]) < LONGEST_INTERRUPTION
    # They also split one voice in two.
    return opening < 0.01 and not between


def group_turns(turns: Sequence[Turn], continues: Mapping[int, bool]) -> list[list[int]]:
    groups: list[list[int]] = []
    for at, turn in enumerate(turns):
        if turn.kind == "other":
            continue
        if groups and continues.get(at, goes_on(turns, groups[-1], at)):
            groups[-1].append(at)
        else:
            groups.append([at])
    return groups


def assemble(meeting: str, turns: Sequence[Turn], continues: Mapping[int, bool]) -> tuple[Remark, ...]:
    return tuple(
        remark(meeting, turns, group)
        for group in group_turns(turns, continues)
        if says_something([turns[at] for at in group])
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
