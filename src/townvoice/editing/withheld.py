"""What an editor should look at after withholding a remark, as the model may have cut it in two."""

from collections.abc import Sequence

from townvoice.library.models import Remark, Turn

LONGEST_INTERRUPTION = 60  # words
SHORTEST_SPEECH = 25  # words, for a turn that the model did not take for a remark
NEAR_TURNS = 3


def other_parts(remark: Remark, turns: Sequence[Turn]) -> list[Turn]:
    """Return the first turn of each stretch that is still public, and may be the same person's speech."""
    speaker = turns[remark.turns[0]].original_speaker
    found = []
    for other in remark.meeting.remarks.all():
        first, second = sorted([remark, other], key=lambda each: each.key)
        between = turns[first.turns[-1] + 1 : second.turns[0]]
        is_near = sum(len(turn.original.split()) for turn in between) <= LONGEST_INTERRUPTION
        same_voice = speaker is not None and turns[other.turns[0]].original_speaker == speaker
        same_name = bool(remark.original_name) and remark.original_name == other.original_name
        # The second half of a speech has no introduction or call of its own.
        if same_voice or same_name or (is_near and not second.original_name):
            found.append(turns[other.turns[0]])
    for turn in turns[max(remark.turns[0] - NEAR_TURNS, 0) : remark.turns[-1] + NEAR_TURNS + 1]:
        is_long = len(turn.original.split()) >= SHORTEST_SPEECH
        if (
            turn.kind == "other"
            and not turn.withheld
            and turn.original_speaker == speaker
            and (speaker or is_long)
        ):
            found.append(turn)
    return sorted(found, key=lambda turn: turn.position)


def turns_around(remark: Remark, turns: Sequence[Turn]) -> list[Turn]:
    """Return the turns in which the chair may call or thank the speaker."""
    first, last = remark.turns[0], remark.turns[-1]
    return [turn for turn in turns[max(first - 2, 0) : last + 2] if not turn.withheld]
