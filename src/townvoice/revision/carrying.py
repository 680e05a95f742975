"""Carries a meeting's log over to another transcript of it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from townvoice.meeting import Meeting
from townvoice.revision.carrier import SLACK, Carrier, kept_words
from townvoice.revision.fixes import HIDING, RECAPPING, Fix
from townvoice.revision.hiding import hidden_by
from townvoice.revision.making import seam_before
from townvoice.revision.places import Passage, original_position
from townvoice.revision.replay import revise
from townvoice.revision.revised import Revised
from townvoice.revision.rewording import Rewording, reword

WINDOW = 40  # words on each side of a correction, in which it is looked for

Log = Sequence[tuple[Fix, bool]]  # each fix, and whether it is undone


def carry_log(old: Meeting, new: Meeting, log: Log) -> tuple[list[Fix], Carrier]:
    """Return each fix addressed to the new transcript, and a carrier between the corrected transcripts.

    Both meetings are uncorrected, and have turns. A fix that cannot be wholly placed is marked `lost`.
    """
    as_read = Carrier(revise(old, ())[1], revise(new, ())[1])
    reworded = dict(_carry_rewordings(old, new, log, as_read))
    in_force = [fix for fix, undone in log if not undone]
    new_words = [fix for number, fix in reworded.items() if not log[number][1]]
    corrected = Carrier(revise(old, in_force)[1], revise(new, new_words)[1])
    fixes = [reworded.get(number) or _carry(fix, as_read, corrected) for number, (fix, _) in enumerate(log)]
    return fixes, corrected


def _carry(fix: Fix, as_read: Carrier, corrected: Carrier) -> Fix:
    """Return a fix with its passages moved to the new transcript, marked `lost` if any cannot be found."""
    old, new = corrected.old, corrected.new
    if fix.action == "release":  # the editor looked at the old transcript, and not at this one
        return replace(fix, lost=True)
    runs = [(run, corrected.passage(run.passage)) for run in fix.settled if old.positions(run.passage)]
    settled = tuple(run._replace(passage=passage) for run, passage in runs if passage)
    found: list[Passage | None]
    if fix.action in HIDING:
        # Look in the uncorrected words too, since the new transcript may have words that a fix took out of
        # the old.
        found = [*_hidden(fix, corrected), *_hidden(fix, as_read)]
        if fix.action == "redact":
            found += map(new.passage_of_words, new.occurrences(fix.value))
        elif placed := [*filter(None, found), *(run.passage for run in settled)]:
            starts, stops = zip(*placed, strict=True)
            found = [Passage(min(starts), max(stops)), *[None] * (None in found)]
    elif fix.action in RECAPPING:
        found = list(map(corrected.passage, fix.passages))
    elif fix.action == "join":
        seams = (corrected.position(old.positions(seam).start) for seam in fix.passages)
        found = [seam_before(new, at) if 0 < at < len(new.tokens) else None for at in seams]
    elif fix.action == "unmask":  # lift a mask only from the very same words
        same = (corrected.kept.get(at) for passage in fix.passages for at in old.positions(passage))
        found = [new.passage_of_words(range(at, at + 1)) for at in same if at is not None] or [None]
    else:
        found = [corrected.passage(passage) for passage in fix.passages if old.positions(passage)]
    lost = fix.lost or None in found or any(passage is None and run.kind != "other" for run, passage in runs)
    placed = list(filter(None, found if fix.action in RECAPPING else dict.fromkeys(found)))
    return replace(fix, passages=tuple(placed), settled=settled, lost=lost)


def _hidden(fix: Fix, carrier: Carrier) -> Iterator[Passage | None]:
    """Yield the new passage for each run of words that a fix hides, or None for one that cannot be found."""
    for words in map(carrier.all_of, hidden_by(fix, carrier.old)):
        if words is None:
            yield None
        elif words:
            yield carrier.new.passage_of_words(words)


def _carry_rewordings(old: Meeting, new: Meeting, log: Log, as_read: Carrier) -> Iterator[tuple[int, Fix]]:
    """Make each correction of words again, in order, on the new transcript."""
    before, target = as_read.old, as_read.new
    for number, (fix, undone) in enumerate(log):
        if fix.action == "words":
            after = revise(old, [*before.fixes, fix])[1]
            found = [_rewordings(before, after, *run, target, as_read) for run in _differences(before, after)]
            carried = reword(target, [each for parts in found for each in parts], number)
            yield number, replace(carried, value=fix.value, lost=fix.lost or not all(found))
            if not undone:
                before, target = after, revise(new, [*target.fixes, carried])[1]


def _differences(before: Revised, after: Revised) -> Iterator[tuple[range, range]]:
    """Yield each run that differs, before and after, reaching on both sides to an unchanged word."""
    positions = {place: at for at, place in enumerate(after.places)}
    kept = (
        (at, positions[place])
        for at, place in enumerate(before.places)
        if place in positions and before.tokens[at].isalnum()
    )
    for (old_from, new_from), (old_to, new_to) in pairwise(
        [(-1, -1), *kept, (len(before.places), len(after.places))]
    ):
        if before.places[old_from + 1 : old_to] != after.places[new_from + 1 : new_to]:
            yield range(old_from + 1, old_to), range(new_from + 1, new_to)


def _rewordings(
    before: Revised, after: Revised, gone: range, typed: range, target: Revised, as_read: Carrier
) -> list[Rewording]:
    """Return the same correction in `target`, or nothing unless the words on both sides of it are there."""
    origin = original_position(before.places[min(gone.start, len(before.places) - 1)])
    near = bisect_left(target.places, (as_read.position(origin),))
    reach = WINDOW + len(gone) + len(typed)
    window = before.clip(gone.start - reach, gone.stop + reach)
    kept = kept_words(before, window, target, target.clip(near - reach, near + len(gone) + reach))
    kept |= {-1: -1, len(before.tokens): len(target.tokens)}
    if gone.start - 1 not in kept or gone.stop not in kept:
        return []
    between = range(kept[gone.start - 1] + 1, kept[gone.stop])
    if len(between) > max(len(gone), len(typed)) + SLACK:
        return []
    # Where the turn changes among these words, each speaker keeps their own.
    edges = [
        next((at for at in side.starts if run.start <= at <= run.stop), None)
        for side, run in ((target, between), (after, typed))
    ]
    cut, typed_cut = edges if None not in edges else (between.stop, typed.stop)
    assert cut is not None and typed_cut is not None
    # Each half takes in its unchanged neighbour, so that even an insertion has a word to hold on to.
    left, right = target.clip(between.start - 1, cut), target.clip(cut, between.stop + 1)
    halves = [
        (left, [*target.spellings[left.start : between.start], *after.spellings[typed.start : typed_cut]]),
        (right, [*after.spellings[typed_cut : typed.stop], *target.spellings[between.stop : right.stop]]),
    ]
    return [half for half in halves if half[0]]
