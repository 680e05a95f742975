"""Where each turn stands in the meeting's structure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from townvoice.meeting import Item, Turn
from townvoice.remarks.arrays import Flags, Floats, Integers, commonest, group_means, probability
from townvoice.remarks.items import find_items
from townvoice.remarks.procedure import Procedure
from townvoice.remarks.spans import OUTSIDE
from townvoice.remarks.structure import Structure
from townvoice.remarks.voices import find_voices


@dataclass(frozen=True)
class Setting:
    """The structure's view of each turn, whether the turns were cut from it or by a person."""

    items: tuple[Item, ...]
    item: Integers  # the position of the item that holds most of the turn
    stretch: Integers  # the number of the likely remark that does, or OUTSIDE
    public: Floats  # the chance that the turn is part of a remark, and no interruption
    opening: Floats  # that a remark begins with it
    floor: Floats  # that the floor is open to the public
    hearing: Floats  # that, if so, this is a hearing
    procedure: Mapping[str, Flags]  # `Procedure.states` where the turn begins

    @classmethod
    def of(cls, turns: Sequence[Turn], structure: Structure) -> Self:
        """The turns must hold the same words as the structure's segments."""
        sizes = np.array([len(turn.text.split()) for turn in turns], dtype=np.int64)
        turn = np.repeat(np.arange(len(turns)), sizes)
        piece = np.repeat(np.arange(len(structure.stretch)), structure.pieces.lengths)

        def mean(by_piece: Floats) -> Floats:
            return group_means(by_piece[piece], turn, np.ones(len(turn)), len(turns))

        items, odds = find_items(structure), structure.odds
        item = commonest(np.repeat(np.arange(len(items)), [len(each.words) for each in items]), sizes)
        stretch = commonest(structure.stretch[piece] - OUTSIDE, sizes) + OUTSIDE
        public = mean(structure.remark_chance * ~find_voices(structure).interruption)
        latest = np.maximum.accumulate(np.concatenate([[OUTSIDE], stretch[:-1]]))
        floor = np.maximum(mean(probability(odds["period"])), mean(structure.remark_chance))
        opening, hearing = public * (stretch > latest), mean(probability(odds["hearing"]))
        firsts = piece[np.minimum(np.cumsum(sizes) - sizes, len(piece) - 1)]
        states = {name: state[firsts] for name, state in Procedure(structure).states().items()}
        return cls(items, item, stretch, public, opening, floor, hearing, states)

    @property
    def sections(self) -> Floats:
        """The chance of each of `KINDS` as the turn's section."""
        return by_kind(self.floor, self.hearing)

    def section_prior(self, *, own_kinds: bool) -> Floats:
        """The same, softened, for a chain of sections to build on. One with `own_kinds` is told no kind."""
        sections = by_kind(self.floor, np.full_like(self.hearing, 0.5)) if own_kinds else self.sections
        return np.asarray((sections + 0.01) ** 0.7)

    @property
    def kinds(self) -> Floats:
        """The chance of each of `KINDS` as the turn's own kind."""
        return by_kind(self.public, self.hearing)


def by_kind(public: Floats, hearing: Floats) -> Floats:
    return np.column_stack([1 - public, public * (1 - hearing), public * hearing])
