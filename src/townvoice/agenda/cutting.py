"""Cuts a meeting into items where they probably start, and says how far each cut can be trusted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from townvoice.agenda.chapters import cut_at
from townvoice.agenda.item_types import typed
from townvoice.agenda.joining import joined
from townvoice.agenda.model import RecapModel
from townvoice.agenda.starts import start_features
from townvoice.agenda.talk import Talk
from townvoice.meeting import Item

LEAST_START = 0.29  # the chance, gathered from the places nearby, at which an item is begun
SURE = 0.5  # a place with this chance of its own is not taken for its neighbour
NEARBY = 40  # words
SAME_ITEM = 0.25  # two cuts of a meeting give the same item if they share this much of what either covers
LONGEST_CLOSING = 150  # words from the last remark of a comment period to the next item
NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class StartChances:
    """The words at which an item may begin, in order, each with the chance that one does."""

    places: NDArray[np.int64]
    chances: NDArray[np.float64]

    @classmethod
    def judged(cls, talk: Talk, first_cut: Sequence[Item], model: RecapModel) -> Self:
        """Return what the judge of starts believes, given the items that the remarks model found."""
        described = start_features(talk, cut_at(talk, (item.words.start for item in first_cut), first_cut))
        chances = model.judges["start"].chances(list(described.values()))
        return cls(np.array(list(described), np.int64), chances)

    def likely(self) -> list[int]:
        """Return the words at which items begin. The chance of one start may be spread over a few places."""
        places, chances, starts = self.places, self.chances.copy(), []
        for at in np.argsort(-chances):
            near = (np.abs(places - places[at]) <= NEARBY) & ((chances < SURE) | (places == places[at]))
            if chances[at] > 0 and chances[near].sum() >= LEAST_START:
                starts.append(int(places[at]))
                chances[near] = 0
        return starts

    def knowing(self, settled: Iterable[range]) -> Self:
        """Return the chances once each of these runs of words is known to be one whole item."""
        chances = dict(zip(self.places.tolist(), self.chances.tolist(), strict=True))
        for words in settled:
            inside = self.places[slice(*np.searchsorted(self.places, [words.start, words.stop]))]
            chances |= dict.fromkeys(inside.tolist(), 0.0) | {words.start: 1.0, words.stop: 1.0}
        places = sorted(chances)
        return type(self)(np.array(places, np.int64), np.array([chances[place] for place in places]))

    def of_same_item(self, item: range, word: int, total_words: int) -> float:
        """Return the chance that the true item around a word is much the same as `item`, which holds it."""
        at = int(np.searchsorted(self.places, word, side="right"))
        firsts, first_chances = _nearest(self.places[:at][::-1], self.chances[:at][::-1], 0)
        stops, stop_chances = _nearest(self.places[at:], self.chances[at:], total_words)
        shared = np.minimum(stops, item.stop) - np.maximum(firsts, item.start)[:, None]
        covered = np.maximum(stops, item.stop) - np.minimum(firsts, item.start)[:, None]
        return float(first_chances @ (shared >= SAME_ITEM * covered) @ stop_chances)


def _nearest(
    places: NDArray[np.int64], chances: NDArray[np.float64], limit: int
) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Return places that lead away from a word, up to a `limit`, each with its chance of being the edge."""
    none_nearer = np.cumprod(np.append(1, 1 - chances))
    edge_chances = np.append(chances, 1) * none_nearer
    matters = edge_chances > NEGLIGIBLE
    return np.append(places, limit)[matters], edge_chances[matters]


def recut(talk: Talk, first_cut: Sequence[Item], starts: StartChances, model: RecapModel) -> list[Item]:
    """Return the items that begin at the likely starts, with their types, and each matter's parts joined."""
    items = typed(talk, cut_at(talk, starts.likely(), first_cut), model)
    if closings := [word for item in items if (word := _after_last_speaker(talk, item, starts))]:
        edges = [*(item.words.start for item in items), *closings]
        items = typed(talk, cut_at(talk, edges, first_cut), model)
    return joined(talk, items)


def _after_last_speaker(talk: Talk, item: Item, starts: StartChances) -> int | None:
    """Return where the next item begins, if a comment period seems to go on after its last remark."""
    spoken = np.flatnonzero(talk.public[item.words.start : item.words.stop])
    if item.type != "comment" or not len(spoken):
        return None
    rest = item.words[spoken[-1] :]
    possible = (starts.places > rest.start) & (starts.places < rest.stop - NEARBY // 2)
    goes_on = len(rest) > LONGEST_CLOSING or talk.highest("decided", rest) > 0
    if not (goes_on and possible.any()):
        return None
    return int(starts.places[np.argmax(starts.chances * possible)])
