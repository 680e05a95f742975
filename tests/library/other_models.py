"""Stand-ins for a later model, which cuts the turns elsewhere and takes other turns for the public's."""

import zlib
from contextlib import contextmanager
from dataclasses import replace
from unittest import mock

from townvoice import remarks
from townvoice.meeting import Turn
from townvoice.revision.settling import remark_of
from townvoice.sentences import sentence_spans


@contextmanager
def another_model(seed):
    def by_chance(text, one_in):
        return zlib.crc32(f"{seed} {text}".encode()) % one_in == 0

    def make_turns(meeting, **_):
        turns = []
        for segment in meeting.segments:
            for start, end in sentence_spans(segment.text):
                sentence = segment.text[start:end]
                if turns and not by_chance(sentence, 3):
                    turns[-1] = replace(turns[-1], text=f"{turns[-1].text} {sentence}", end=segment.end)
                else:
                    turns.append(Turn(sentence, segment.start, segment.end, segment.speaker))
        return replace(meeting, turns=tuple(turns))

    def find_remarks(meeting, pins=(), **_):
        assert " ".join(turn.text for turn in meeting.turns).split() == (
            " ".join(segment.text for segment in meeting.segments).split()
        )
        kinds = {at: "comment" for at, turn in enumerate(meeting.turns) if by_chance(turn.text[:9], 2)}
        kinds |= {pin.turn: pin.value for pin in pins if pin.field == "kind"}
        public = {at: kind for at, kind in sorted(kinds.items()) if kind != "other"}
        turns = tuple(
            replace(turn, section=public[at], role="public", kind=public[at]) if at in public else turn
            for at, turn in enumerate(meeting.turns)
        )
        found = tuple(replace(remark_of(meeting.name, turns, [at]), confidence=0.5) for at in public)
        return replace(meeting, turns=turns, remarks=found, model=f"model {seed}")

    with mock.patch.multiple(remarks, make_turns=make_turns, find_remarks=find_remarks):
        yield
