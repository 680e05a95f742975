"""Where the targets may lie: from 0 to 1, pinned, and in groups with a fixed sum."""

from dataclasses import dataclass

import numpy as np

from townvoice.psl.program import Floats, Integers, Rule
from townvoice.psl.substitution import Rows

_ROUNDING = 1e-6


@dataclass(frozen=True)
class Block:
    """Groups of the same size, one to a column."""

    rule: Rule
    members: Integers
    totals: Floats


class Simplices:
    """The sum constraints that projection can keep exactly."""

    def __init__(self, size: int) -> None:
        self.blocks: list[Block] = []
        self.grouped = np.zeros(size, dtype=bool)

    def adopt(self, rule: Rule, rows: Rows) -> bool:
        """Take over a hard equality if it sums targets, each in one group only, to at most 1."""
        sizes = np.bincount(rows.row, minlength=len(rows.constant))
        if not len(rows.row) or not rows.coefficient[0] or np.ptp(rows.coefficient) or not sizes.all():
            return False
        totals = -rows.constant / rows.coefficient[0]
        overlaps = self.grouped[rows.column].any() or np.bincount(rows.column).max() > 1
        if overlaps or totals.min() < 0 or totals.max() > 1:
            return False
        columns = rows.column[np.argsort(rows.row, kind="stable")]
        starts = np.cumsum(sizes) - sizes
        for size in np.flatnonzero(np.bincount(sizes)):
            chosen = sizes == size
            self.blocks.append(
                Block(rule, columns[starts[chosen] + np.arange(size)[:, None]], totals[chosen])
            )
        self.grouped[columns] = True
        return True


class Region:
    """The simplices under one set of pins: a vector that is NaN wherever a target is free."""

    def __init__(self, simplices: Simplices, pins: Floats) -> None:
        if np.any((pins < 0) | (pins > 1)):
            raise ValueError("A pin is from 0 to 1, or NaN to leave the atom free.")
        self.pinned = np.flatnonzero(~np.isnan(pins))
        self.pins = pins[self.pinned]
        self.blocks = []
        for block in simplices.blocks:
            held = pins[block.members]
            left = block.totals - np.nansum(held, axis=0)
            if np.any((left < -_ROUNDING) | ((left > _ROUNDING) & ~np.isnan(held).any(axis=0))):
                raise block.rule.error("the pinned values break this constraint. Change or remove a pin.")
            self.blocks.append(Block(block.rule, block.members, np.maximum(left, 0)))

    def project(self, values: Floats) -> Floats:
        """Move `values`, in place, to the nearest point of the region."""
        if len(self.pinned):  # out of reach, so that the free members share what the pins leave
            values[self.pinned] = values.min() - 2
        for block in self.blocks:
            group = values[block.members]
            values[block.members] = group - _excess(group, block.totals)
        values[self.pinned] = self.pins
        return np.clip(values, 0, 1, out=values)


def _excess(group: Floats, totals: Floats) -> Floats:
    """Return what to take from every member so that those still above zero sum to the total."""
    if len(group) > 3:
        sums = np.cumsum(np.sort(group, axis=0)[::-1], axis=0)
        return np.asarray(((sums - totals) / np.arange(1, len(group) + 1)[:, None]).max(axis=0))
    # The same without sorting: the best single member, all of them, and all but the worst.
    surplus = group.sum(axis=0) - totals
    excess = np.maximum(group.max(axis=0) - totals, surplus / len(group))
    if len(group) == 3:
        excess = np.maximum(excess, (surplus - group.min(axis=0)) / 2)
    return np.asarray(excess)
