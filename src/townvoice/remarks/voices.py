"""Which of a file's speaker labels to believe, and whose words inside a remark are an interruption."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from townvoice.remarks.arrays import Flags, Integers, group_means
from townvoice.remarks.features import speaker_numbers
from townvoice.remarks.structure import Structure

NOBODY = 0
MOST_CUT_SENTENCES = 0.4
REGULAR_TURNS = 10
OWN_SHARE = 0.7  # of a remark's words, under one label


@dataclass(frozen=True)
class Voices:
    """One value for each piece."""

    speaker: Integers  # NOBODY where the file gives no label, or none to believe
    marked: Flags  # the file marks a change of speaker here, and is believed
    interruption: Flags


def misleading(structure: Structure, speaker: Integers) -> bool:
    """Return whether the labels cover the room with one or two voices, or keep changing in mid-sentence."""
    pieces, changes = structure.pieces, np.diff(speaker, prepend=NOBODY) != 0
    if speaker.max() < 2 or (speaker.max() == 2 and len(pieces.words) > 2000):
        return bool((speaker != NOBODY).mean() > 0.8)
    cut_sentences = (changes & ~pieces.sentence).sum()
    return bool(pieces.sentence.mean() > 0.2 and cut_sentences > MOST_CUT_SENTENCES * changes.sum() + 3)


@lru_cache(maxsize=1)  # asked when turns are cut, and again when they are labelled
def find_voices(structure: Structure) -> Voices:
    """Judge the labels inside each likely remark by whether they are also heard outside the remarks.

    Where they are missing or belong to officials, only the wording can show an interruption.
    """
    pieces = structure.pieces
    speaker, marked = speaker_numbers(structure.segments)[pieces.segment], pieces.marked.copy()
    if misleading(structure, speaker):
        speaker[:] = NOBODY
        marked &= structure.odds["speaker_change"] > 0
    run = np.cumsum(np.diff(speaker, prepend=-1) != 0) - 1
    outside = np.bincount(run, structure.remark_chance >= 0.5) == 0
    official_turns = np.bincount(speaker[np.searchsorted(run, np.arange(len(outside)))], outside)
    official_turns[NOBODY] = 0

    interruption = np.zeros(len(speaker), dtype=bool)
    for stretch in structure.stretches:
        own = slice(stretch.first, stretch.end)
        shares = np.bincount(speaker[own], pieces.lengths[own]) / pieces.lengths[own].sum()
        main = shares.argmax()
        borrowed = official_turns[main] >= (1 if shares[main] < OWN_SHARE else REGULAR_TURNS)
        if main != NOBODY and not borrowed:
            interruption[own] = (speaker[own] != main) & (official_turns[speaker[own]] > 0)
        elif stretch.chance >= 0.5:
            speaker[own] = NOBODY
            marked[stretch.first + 1 : stretch.end] &= not borrowed
            # Between two marks there is one voice, unless a mark is missing, as it must be in a long stretch.
            between = np.cumsum(marked[own], dtype=np.int64)
            odds = structure.odds["interruption"][own]
            short = np.bincount(between, pieces.lengths[own])[between] < 40
            interruption[own] = (
                np.where(short, group_means(odds, between, pieces.lengths[own])[between], odds) > 0
            )
    return Voices(speaker, marked, interruption)
