"""Segments into turns: by speaker where the file has speakers to believe, and by the structure elsewhere."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from townvoice.meeting import Segment, Turn
from townvoice.remarks.arrays import Flags, since, until
from townvoice.remarks.items import item_starts
from townvoice.remarks.pieces import Pieces
from townvoice.remarks.spans import OUTSIDE
from townvoice.remarks.structure import Structure
from townvoice.remarks.voices import NOBODY, find_voices

LONG_SILENCE = 10.0  # seconds; the paper's transcripts start a new utterance after as much
NEAR = 15  # words within which a change of label is a surer edge than the network's


def as_given(segments: Sequence[Segment], pieces: Pieces) -> tuple[Turn, ...]:
    """Make turns from speakers, marks and silences alone, for a language that the model cannot read."""
    begins = (
        pieces.marked | (pieces.pause >= LONG_SILENCE) | ((pieces.offset == 0) & (not pieces.marked.any()))
    )
    return build(segments, pieces, begins, np.ones(len(begins), dtype=bool))


def cut_turns(structure: Structure) -> tuple[Turn, ...]:
    """Make turns that end where the speaker changes, and so never span the edge of a likely remark."""
    pieces, voices, stretch = structure.pieces, find_voices(structure), structure.stretch
    named, outside = voices.speaker != NOBODY, stretch == OUTSIDE
    marks = np.concatenate([[0], pieces.first[voices.marked], [len(pieces.words)]])
    near_mark = np.minimum(since(marks, pieces.first, NEAR), until(marks, pieces.first, NEAR)) < NEAR
    edges = np.diff(stretch, prepend=OUTSIDE) != 0
    # One label may cover two people, but an edge must be clear to overrule the file.
    clear = np.maximum(structure.remark_chance, np.roll(structure.remark_chance, 1)) >= 0.5
    back_to_back = ~outside & ~np.roll(outside, 1)
    begins = voices.marked | (edges & (~named | (clear & (back_to_back | ~near_mark))))
    begins[1:] |= (voices.interruption[1:] != voices.interruption[:-1]) | (named[1:] != named[:-1])
    begins |= (pieces.pause >= LONG_SILENCE) & (named | outside)
    begins |= ~named & outside & (structure.odds["speaker_change"] > 0)
    starts = item_starts(structure)
    begins[starts] |= (~named & outside)[starts]
    return build(structure.segments, pieces, begins, named)


def build(segments: Sequence[Segment], pieces: Pieces, begins: Flags, named: Flags) -> tuple[Turn, ...]:
    """Make a turn from the first piece and from each that `begins` one. A `named` one keeps its speaker."""
    firsts = np.union1d([0], np.flatnonzero(begins))
    cuts = [
        (
            int(pieces.segment[at]),
            int(pieces.offset[at]),
            None if np.isnan(pieces.time[at]) else round(float(pieces.time[at]), 3),
        )
        for at in firsts
    ]
    turns = []
    for number, ((first, offset, start), (last, end_offset, next_start)) in enumerate(
        pairwise([*cuts, (len(segments), 0, None)])
    ):
        parts, clock, length = [], [], 0
        for at in range(first, last + (end_offset > 0)):
            segment = segments[at]
            part = segment.text[offset if at == first else 0 : end_offset if at == last else None].strip()
            if at > first and segment.start is not None:
                clock.append((length, segment.start))
            parts.append(part)
            length += len(part) + 1
        end = next_start if end_offset else segments[last - 1].end
        if start is not None:
            end = max(start if end is None else end, clock[-1][1] if clock else start)
        speaker = segments[first].speaker if named[firsts[number]] else None
        turns.append(Turn(" ".join(parts), start, end, speaker, tuple(clock)))
    return tuple(turns)
