"""A meeting's turns as they stand after its fixes, with the permanent place of every word."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Sequence
from functools import cached_property, lru_cache

from townvoice.meeting import Turn
from townvoice.revision.fixes import Change, Fix, changes_in_force
from townvoice.revision.places import (
    END,
    Passage,
    Place,
    edge_between,
    is_typed,
    just_past,
    original,
    original_position,
)
from townvoice.revision.words import Words


class Revised(Words):
    """Converts between passages, which are permanent, and positions among the present words."""

    def __init__(self, turns: Sequence[Turn], edges: Sequence[Place], fixes: Sequence[Fix]) -> None:
        """`edges` are the places at which the turns begin, and `fixes` those that are not undone."""
        super().__init__(turns)
        self.edges, self.fixes = tuple(edges), tuple(fixes)
        self.changes = changes_in_force(fixes)

    @cached_property
    def places(self) -> list[Place]:
        """The place of each present word."""
        removed = {word.place for change in self.changes for word in change.removed}
        typed = sum(word.place not in removed for change in self.changes for word in change.added)
        as_read = len(self.tokens) - typed + sum(not is_typed(place) for place in removed)
        return present_places(as_read, self.changes)

    def positions(self, passage: Passage) -> range:
        """Return the present words that lie in a passage."""
        return range(bisect_left(self.places, passage.start), bisect_left(self.places, passage.stop))

    def original_extent(self, words: range) -> tuple[int, int]:
        """Return where the first and last of these words stand in the uncorrected transcript."""
        return original_position(self.places[words[0]]), original_position(self.places[words[-1]])

    def turns_in(self, passage: Passage) -> list[int]:
        """Return the turns that lie mostly inside a passage."""
        return self.covered_turns(self.positions(passage))

    def passage_of_turns(self, first: int, last: int) -> Passage:
        """Return a passage that also takes in whatever is later typed at either end of those turns."""
        return Passage(self.edges[first], self.edges[last + 1] if last + 1 < len(self.edges) else END)

    def passage_of_words(self, words: range) -> Passage:
        """Return a passage from the first of those words to the last, and no further."""
        return Passage(self.places[words[0]], just_past(self.places[words[-1]]))

    def passage_around(self, words: range) -> Passage:
        """Return a passage that keeps to those words even if the first or the last is replaced."""
        return Passage(self.edge_at(words.start), self.edge_at(words.stop))

    def edge_at(self, word: int) -> Place:
        """Return the place at which to cut just before the word at that position."""
        if word >= len(self.places):
            return END
        if self.starts[turn := self.turn_at(word)] == word:
            return self.edges[turn]
        return edge_between(self.places[word - 1], self.places[word])


def present_places(words_as_read: int, changes: Sequence[Change]) -> list[Place]:
    """Return the places of the words that stand after the changes, in order."""
    places = list(_original_places(words_as_read))
    for word in (word for change in changes for word in change.added):
        insort(places, word.place)
    for place in {word.place for change in changes for word in change.removed}:
        del places[bisect_left(places, place) : bisect_right(places, place)]
    return places


@lru_cache(maxsize=4)  # each fix to a meeting needs them three times
def _original_places(count: int) -> tuple[Place, ...]:
    return tuple(map(original, range(count)))
