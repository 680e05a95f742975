"""A meeting cut into items, from the structure network's answers."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from townvoice.meeting import ITEM_TYPES, Item
from townvoice.remarks.arrays import probability
from townvoice.remarks.structure import Structure

SLACK = 45  # words over which the chance of one start may be spread
SURE_OF_ITS_PLACE = 0.6  # a piece with this much of the chance needs none of its neighbours'
LEAST_CHANCE = 0.4
RUN_ON = ("procedure", "comment")  # neighbours of these types are one item


@lru_cache(maxsize=1)  # asked when turns are cut, and again when they are labelled
def item_starts(structure: Structure) -> list[int]:
    """Return the pieces at which an item begins. Each takes the chance of the pieces around it."""
    chance = probability(structure.odds["item_start"])
    for stretch in structure.stretches:
        chance[stretch.first + 1 : stretch.end] *= 1 - stretch.chance
    positions, starts = structure.pieces.positions[:-1], {0}
    for at in np.argsort(-chance, kind="stable")[: np.count_nonzero(chance > 0.05)].tolist():
        near = np.arange(*np.searchsorted(positions, [positions[at] - SLACK, positions[at] + SLACK]))
        own = near[np.argsort(np.abs(near - at), kind="stable")]
        own = own[: np.searchsorted(np.cumsum(chance[own]), 1) + 1]
        if chance[at] > 0 and chance[own].sum() >= LEAST_CHANCE:
            starts.add(at)
            chance[own] *= chance[own] >= SURE_OF_ITS_PLACE
    return sorted(starts)


def find_items(structure: Structure) -> tuple[Item, ...]:
    """Return the items with their words, times and types."""
    pieces, starts = structure.pieces, item_starts(structure)
    odds = np.column_stack([structure.odds[name] for name in ITEM_TYPES])
    chances = np.exp(odds - odds.max(axis=1, keepdims=True))
    chances *= (pieces.lengths / chances.sum(axis=1))[:, None]
    types = [ITEM_TYPES[best] for best in np.add.reduceat(chances, starts).argmax(axis=1)]
    kept = [at for at in range(len(starts)) if not (at and types[at - 1] == types[at] in RUN_ON)]
    edges = [starts[at] for at in kept]
    positions = pieces.positions[[*edges, -1]].tolist()
    times: list[float | None] = [None] * len(positions)
    if not np.isnan(pieces.time[edges]).any():
        last = max(max(segment.start or 0, segment.end or 0) for segment in structure.segments)
        times = np.maximum.accumulate([*pieces.time[edges], last]).round(3).tolist()
    return tuple(
        Item(range(*words), start, end, types[at])
        for at, words, (start, end) in zip(kept, pairwise(positions), pairwise(times), strict=True)
    )
