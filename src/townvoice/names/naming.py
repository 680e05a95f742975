"""Names for a whole meeting."""

from collections.abc import Sequence
from dataclasses import replace

from townvoice.meeting import Meeting, Remark
from townvoice.names.others import name_called, name_spans
from townvoice.names.own import own_name_spans
from townvoice.names.speaker import speaker_name
from townvoice.spans import Span


def name_speakers(meeting: Meeting) -> Meeting:
    """Return the meeting with each remark's `name` filled, or None where the words leave it in doubt."""
    named = (replace(one, name=speaker_name(_call(meeting, one), one.text)) for one in meeting.remarks)
    return replace(meeting, remarks=tuple(named))


def speaker_mentions(meeting: Meeting, remark: Remark, also: Sequence[str] = ()) -> list[list[Span]]:
    """Return, for each turn, where it names the speaker of `remark`. `also` are other spellings."""
    known = " ".join([remark.name or name_called(_call(meeting, remark)), *also])
    near = range(remark.turns[0] - 2, remark.turns[-1] + 2)
    return [
        own_name_spans(turn.text, known)
        if at in remark.turns
        else name_spans(turn.text, known, nearby=at in near)
        for at, turn in enumerate(meeting.turns)
    ]


def _call(meeting: Meeting, remark: Remark) -> str:
    call: list[str] = []
    for turn in reversed(meeting.turns[max(remark.turns[0] - 4, 0) : remark.turns[0]]):
        if turn.kind != "other" or len(" ".join(call).split()) >= 60:
            break
        call.insert(0, turn.text)
    return " ".join(call)
