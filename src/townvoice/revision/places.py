"""Permanent addresses for a transcript's words. A place sorts where its word stands, whatever is fixed.

The transcript's own words are `(0, 0)`, `(1, 0)` and so on. A typed word hangs before or after a word that
was there, and takes that word's path as the start of its own. So no fix renumbers anything, and a passage
between two places holds whatever is later typed inside it.
"""

from typing import NamedTuple

Place = tuple[int, ...]

START: Place = (0,)
END: Place = (2**31,)
_BEFORE, _ITSELF, _AFTER = -1, 0, 1
_STEP = 3  # numbers that each typed word adds to a path


class Passage(NamedTuple):
    """The words from the place `start` up to, but not including, the place `stop`."""

    start: Place
    stop: Place

    def holds(self, place: Place) -> bool:
        return self.start <= place < self.stop


NOWHERE = Passage(END, END)


def original(position: int) -> Place:
    """Return the place of the word at that position in the transcript as it was read."""
    return position, _ITSELF


def original_position(place: Place) -> int:
    """Return a word's position in the uncorrected transcript, or for a typed word that of its neighbour."""
    return place[0]


def typed_before(place: Place, fix: int, count: int) -> Place:
    """Return the place of the `count`th word that fix number `fix` types, just before another word."""
    return *place[:-1], _BEFORE, fix, count, _ITSELF


def typed_after(place: Place, fix: int, count: int) -> Place:
    """Return the place of a word typed just after another. A later fix's words sort nearer to that word."""
    return *place[:-1], _AFTER, -fix, count, _ITSELF


def is_typed(place: Place) -> bool:
    """Return whether a place belongs to a word that an editor typed."""
    return len(place) > len(original(0))


def just_past(place: Place) -> Place:
    """Return the first place that sorts after a word, and before anything typed after it."""
    return *place, _AFTER


def edge_between(previous: Place | None, following: Place) -> Place:
    """Return where to cut between two words, so that what the second one replaced goes with it."""
    paths = (following[:length] for length in range(1, len(following), _STEP))
    return next((path for path in paths if previous is None or path > previous), following)
