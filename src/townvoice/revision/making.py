"""Make fixes from what an editor sees, which is the present turns and their positions."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from townvoice.errors import TownVoiceError
from townvoice.meeting import Remark
from townvoice.revision.fixes import Fix, Settled, quote_digest
from townvoice.revision.hiding import earlier_spellings, editors_masks, identifying_words
from townvoice.revision.places import Passage, just_past
from townvoice.revision.revised import Revised
from townvoice.revision.words import overlap
from townvoice.spans import TurnSpan

SPLIT_WORDS = 6  # a split is logged against this many words of the new turn


def about_turns(revised: Revised, action: str, value: str, first: int, last: int) -> Fix:
    """Make a fix to a run of turns, such as one that pins their section, role or kind."""
    turns_between(revised, first, last)
    return Fix(action, (revised.passage_of_turns(first, last),), value)


def about_remark(revised: Revised, action: str, turns: Sequence[int], value: str = "", seen: str = "") -> Fix:
    """Make a fix that also settles which turns the remark is made of."""
    whole = range(turns[0], turns[-1] + 1)
    passage = revised.passage_of_turns(turns[0], turns[-1])
    return Fix(action, (passage,), value, settled=_runs(revised, whole, [turns]), seen=seen)


def verify(revised: Revised, remark: Remark, *, name_is_typed: bool) -> Fix:
    """Make a fix that marks an unmasked remark as checked.

    A name that the model found is kept in the fix, so that a later model cannot change it.
    """
    kept_name = "" if name_is_typed else remark.name or ""
    return about_remark(revised, "verify", remark.turns, kept_name, quote_digest(remark.text, remark.name))


def check(revised: Revised, remarks: Sequence[Sequence[int]]) -> Fix:
    """Make a fix that confirms every turn's labels, and the turns of every remark."""
    whole = range(len(revised.turns))
    return Fix("check", (revised.passage_of_turns(0, whole[-1]),), settled=_runs(revised, whole, remarks))


def redact(revised: Revised, spans: Sequence[TurnSpan]) -> Fix:
    """Make a fix that hides every word that the spans touch."""
    return Fix("redact", _with_earlier_spellings(revised, [_touched(revised, span) for span in spans]))


def redact_everywhere(revised: Revised, words: str) -> Fix:
    """Make a fix that hides some words wherever they are said, and any name or label that holds them."""
    said = revised.occurrences(words)
    if not said and identifying_words([words]).isdisjoint(
        identifying_words(turn.speaker or "" for turn in revised.turns)
    ):
        raise TownVoiceError(f"This meeting does not have the words “{words}”. Type whole words, as saved.")
    return Fix("redact", _with_earlier_spellings(revised, said), words)


def unmask(revised: Revised, span: TurnSpan) -> Fix:
    """Make a fix that lifts the automatic mask from these words, but not from any typed among them later."""
    words = _touched(revised, span)
    if any(overlap(words, hidden) for hidden in editors_masks(revised)):
        raise TownVoiceError("An editor hid those words. To show them, undo that fix.")
    return Fix("unmask", tuple(revised.passage_of_words(range(at, at + 1)) for at in words))


def split(revised: Revised, turn: int, offset: int, speaker: str = "") -> Fix:
    """Make a fix that begins a new turn at the word that holds or follows a character."""
    turns_between(revised, turn, turn)
    whole = revised.of_turns(turn, turn)
    first = revised.of_span(TurnSpan(turn, offset, offset)).start
    while first in whole and not revised.begins_word(first):
        first -= 1
    if first not in whole[1:]:
        raise TownVoiceError("A split needs words on both sides. Choose a place inside the turn.")
    return Fix("split", (revised.passage_around(range(first, whole.stop)[:SPLIT_WORDS]),), speaker)


def join(revised: Revised, turn: int) -> Fix:
    """Make a fix that joins a turn and the next."""
    turns_between(revised, turn, turn + 1)
    return Fix("join", (seam_before(revised, revised.starts[turn + 1]),))


def turns_between(revised: Revised, first: int, last: int) -> range:
    """Return the turns from `first` to `last`, or raise if the meeting has no such turns."""
    if not 0 <= first <= last < len(revised.turns):
        raise TownVoiceError(f"There is no such turn: this meeting's run from 0 to {len(revised.turns) - 1}.")
    return range(first, last + 1)


def seam_before(revised: Revised, word: int) -> Passage:
    """Return a passage that holds that word, and every cut between it and the word before."""
    return Passage(just_past(revised.places[word - 1]), just_past(revised.places[word]))


def _touched(revised: Revised, span: TurnSpan) -> range:
    """Return the words that a span touches, or refuse a span that has none."""
    turns_between(revised, span.turn, span.turn)
    if span.start >= span.end or not (words := revised.of_span(span)):
        raise TownVoiceError("No words are selected. Select some words first.")
    return words


def _with_earlier_spellings(revised: Revised, runs: Iterable[range]) -> tuple[Passage, ...]:
    return tuple(
        each for run in runs for each in (revised.passage_of_words(run), *earlier_spellings(run, revised))
    )


def _runs(revised: Revised, turns: range, remarks: Sequence[Sequence[int]]) -> tuple[Settled, ...]:
    """Return the turns' present labels, as runs of turns that share them and belong to the same remark."""
    owners = {at: number for number, own in enumerate(remarks) for at in range(own[0], own[-1] + 1)}

    def labels(at: int) -> tuple[Any, ...]:
        turn = revised.turns[at]
        return turn.section, turn.role, turn.kind, owners.get(at)

    runs = ((shared, list(run)) for shared, run in groupby(turns, labels))
    return tuple(Settled(revised.passage_of_turns(run[0], run[-1]), *shared) for shared, run in runs)
