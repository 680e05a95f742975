"""Turn the text that an editor typed into the few words that it removes and adds."""

from collections.abc import Iterator, Sequence
from itertools import count

from townvoice.revision.alignment import Alignment
from townvoice.revision.fixes import Change, Fix, Word
from townvoice.revision.places import Passage, just_past, typed_after, typed_before
from townvoice.revision.revised import Revised

Rewording = tuple[range, Sequence[str]]  # present words, and the spellings to put in their place


def reword(revised: Revised, rewordings: Sequence[Rewording], number: int) -> Fix:
    """Return the fix that makes those rewordings, none of whose ranges may be empty.

    `number` counts the fixes in the log before this one, undone ones included.
    """
    counter = count()
    changes = [
        change
        for words, typed in rewordings
        for change in _changes(revised, words, typed, number + 1, counter)
    ]
    passages = []
    for change in changes:
        places = [word.place for word in (*change.removed, *change.added)]
        passages.append(Passage(min(places), just_past(max(places))))
    typed_words = "".join(word.text for change in changes for word in change.added)
    return Fix("words", tuple(passages), typed_words.strip(), tuple(changes))


def _changes(
    revised: Revised, words: range, typed: Sequence[str], number: int, counter: Iterator[int]
) -> Iterator[Change]:
    """Yield the changes that turn some present words into the typed ones, giving each new word a place."""
    places, old = revised.places, revised.spellings[words.start : words.stop]
    for gone, new in _differences(old, typed):
        at = words.start + gone.start
        removed = tuple(Word(places[words[each]], old[each]) for each in gone)
        rests_on = tuple(word.place for word in removed) or tuple(
            places[max(at - 1, words.start) : min(at + 1, words.stop)]
        )
        hang, on = (
            (typed_after, at) if removed else (typed_after, at - 1) if gone.start else (typed_before, at)
        )
        if hang is typed_before and typed_before(places[at], number, 0) < revised.edge_at(at):
            # There is no room between the turn's edge and its first word, so that word is typed again.
            hang, removed, new = typed_after, (Word(places[at], old[0]),), [*new, old[0]]
        added = tuple(Word(hang(places[on], number, next(counter)), text) for text in new)
        yield Change(removed, added, rests_on)


def _differences(old: Sequence[str], typed: Sequence[str]) -> Iterator[Rewording]:
    """Yield each run of old words that differs, with its replacement.

    Runs of equal length are given word by word, so that each correction stands or falls alone.
    """
    for gone, new in Alignment(old, typed).differences():
        if len(gone) == len(new):
            yield from ((range(a, a + 1), typed[b : b + 1]) for a, b in zip(gone, new, strict=True))
        else:
            yield gone, typed[new.start : new.stop]
