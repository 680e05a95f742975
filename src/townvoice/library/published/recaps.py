"""A stored meeting's recap, as `townvoice recap` writes one for a file."""

import re
from dataclasses import replace

from townvoice import meeting as plain
from townvoice.errors import TownVoiceError
from townvoice.library.published.view import View


def recapped(view: View) -> plain.Meeting:
    """Return the meeting with its published items and remarks, for `agenda.Recap` to write out.

    Its turns serve only to give each word its time, and so their letters are blanked.
    """
    if not view.items:
        why = (
            "it is held until an editor has looked at it"
            if view.meeting.held
            else "only meetings in English have one"
        )
        raise TownVoiceError(f"{view.meeting}: there is no recap, as {why}.")
    turns = [turn.as_plain() for turn in view.turns]
    remarks = tuple(
        replace(
            row.as_plain(turns), meeting=view.meeting.key, text=row.text, name=row.name, speaker=row.speaker
        )
        for row in view.remarks
    )
    return plain.Meeting(
        view.meeting.key,
        turns=tuple(replace(turn, text=re.sub(r"\S", "_", turn.text), speaker=None) for turn in turns),
        remarks=remarks,
        items=tuple(item.as_plain(masked=True) for item in view.items),
    )
