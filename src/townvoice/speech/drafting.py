"""A quick model's draft of a recording, heard again by the accurate model wherever that could matter."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from statistics import fmean

from townvoice.spans import TimeSpan, clip, length, merge
from townvoice.speech.recognition import Heard, is_runaway, unheard
from townvoice.speech.whisper import Word

SHORTEST_REMARK = 3.0  # seconds
UNSURE = 0.5  # the mean probability of a draft's words below which they say little about what was said


def improve_draft(
    draft: Heard,
    pieces: Sequence[TimeSpan],
    find_periods: Callable[[Heard], Sequence[TimeSpan]],
    hear: Callable[[Sequence[TimeSpan]], Heard],
) -> tuple[Heard, Heard]:
    """Return the best words for the whole recording, and those of them that came from `hear`.

    `hear` is given the pieces that the draft could not make out, and those in the periods found. Better words
    may show more periods, so these are looked for again until none of them holds a word of the draft's.
    """
    best, accurate, rough = draft, Heard(), list(pieces)
    garbled = [part for part, words in draft.items() if _is_garbled(part, words)]
    while wanted := _touching(rough, [*garbled, *find_periods(best)]):
        accurate |= hear(wanted)
        rough = sorted({*rough} - {*wanted})
        best = {part: draft[part] for part in _touching(list(draft), rough)} | accurate
    return best, accurate


def _is_garbled(part: TimeSpan, words: Sequence[Word]) -> bool:
    """Whether a remark could hide here. A small model fails first on a phone line or a distant voice."""
    if length([part]) < SHORTEST_REMARK:
        return False
    if not words or is_runaway(part, words) or length(unheard(part, words)) >= SHORTEST_REMARK:
        return True
    return fmean(word.probability for word in words) < UNSURE


def _touching(pieces: Sequence[TimeSpan], spans: Sequence[TimeSpan]) -> list[TimeSpan]:
    """Return the pieces that share some time with any of the spans."""
    ordered = merge(spans)
    ends = [end for _, end in ordered]
    following = (bisect_right(ends, start) for start, _ in pieces)
    return [piece for piece, at in zip(pieces, following, strict=True) if clip(ordered[at : at + 1], piece)]
