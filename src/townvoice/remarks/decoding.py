"""From scores for each piece to whole remarks, each with the chance that it is one.

A chain with three states gives every way of cutting the meeting a probability. A stretch's chance is that of
all the cuttings in which some remark shares half of its words, which is also how remarks are scored.
"""

from dataclasses import dataclass

import numpy as np

from townvoice.remarks.arrays import Floats, Integers
from townvoice.remarks.chain import STATES, pair_chances, steps

OUTSIDE, BEGINS, GOES_ON = range(STATES)
POTENTIALS = ("inside", "starts", "follows", "ends")  # "follows": a remark starts as the one before ends
LONGEST = 1500  # pieces
NEGLIGIBLE, WORTH_WEIGHING = 2e-4, 2e-3  # chances of one exact stretch
WORTH_A_TURN = 0.15  # a less likely stretch is not put to the rules
IMPOSSIBLE = -20.0


@dataclass(frozen=True)
class Stretch:
    """Pieces that may be one person's remark."""

    first: int
    end: int
    chance: float


def plain_weights() -> Floats:
    """Return the chain's weights for a constant and then each potential, taken as the network means it."""
    constant, inside, starts, follows, ends = weights = np.zeros((1 + len(POTENTIALS), STATES, STATES))
    constant[OUTSIDE, GOES_ON] = IMPOSSIBLE
    inside[:, BEGINS:] = 1
    starts[OUTSIDE, BEGINS] = follows[BEGINS:, BEGINS] = ends[BEGINS:, OUTSIDE] = 1
    return weights.reshape(len(weights), -1)


def possible_stretches(pairs: Floats) -> tuple[Integers, Integers, Floats]:
    """Return the first piece, the end and the exact chance of each stretch that could be a remark."""
    going_on = pairs[:, :, GOES_ON] / np.maximum(pairs.sum(axis=2), 1e-300)
    going_on = np.vstack([going_on, np.zeros(STATES)])
    begins = pairs[:, :, BEGINS].sum(axis=1)
    found = [np.zeros((0, 3))]
    for first in np.flatnonzero(begins > WORTH_WEIGHING / 2).tolist():
        later = going_on[first + 2 : first + LONGEST, GOES_ON]
        stays = np.concatenate([[1, going_on[first + 1, BEGINS]], later])
        stays[-1] = 0
        lasts = begins[first] * stays.cumprod()
        stops = lasts[:-1] - lasts[1:]
        sizes = np.flatnonzero(stops > NEGLIGIBLE)
        found.append(np.column_stack([np.full(len(sizes), first), first + 1 + sizes, stops[sizes]]))
    firsts, ends, chances = np.vstack(found).T
    return firsts.astype(np.int64), ends.astype(np.int64), chances


def likely_stretches(features: Floats, weights: Floats, positions: Integers) -> list[Stretch]:
    """Return the stretches that may be remarks, in order and without overlaps.

    `positions` says at which word each piece begins, and where the last one ends.
    """
    start = np.arange(len(features)) == 0
    pairs, _ = pair_chances(steps(features, weights, start, np.ones((len(features), STATES))))
    firsts, ends, chances = possible_stretches(pairs)
    left, right = positions[firsts], positions[ends]
    ranked = []
    for at in np.flatnonzero(chances > WORTH_WEIGHING).tolist():
        near = slice(*np.searchsorted(left, [2 * left[at] - right[at], right[at]]))
        shared = np.minimum(right[near], right[at]) - np.maximum(left[near], left[at])
        likeness = shared / (np.maximum(right[near], right[at]) - np.minimum(left[near], left[at]))
        matching = chances[near] * (likeness >= 0.5)
        # Of several stretches that would all match, the one with the likeliest edges is best.
        merit = matching @ (1 + likeness**8) + 0.2 * chances[at]
        ranked.append((merit, Stretch(int(firsts[at]), int(ends[at]), min(float(matching.sum()), 1.0))))
    taken, chosen = np.zeros(len(features), dtype=bool), []
    for _, stretch in sorted(ranked, key=lambda pair: -pair[0]):
        if stretch.chance >= WORTH_A_TURN and not taken[stretch.first : stretch.end].any():
            taken[stretch.first : stretch.end] = True
            chosen.append(stretch)
    return sorted(chosen, key=lambda stretch: stretch.first)
