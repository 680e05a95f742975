"""Equality joins on columns of integers."""

from collections.abc import Mapping, Sequence

import numpy as np

from townvoice.psl.program import Integers

MOST_ROWS = 20_000_000

Columns = Mapping[str, Integers]


class JoinTooLargeError(Exception):
    """The join would have more than MOST_ROWS rows."""


def row_keys(columns: Sequence[Integers], length: int) -> Integers:
    """Return one integer for each row, which is the same for rows that are the same."""
    keys, bound = np.zeros(length, dtype=np.int64), 1
    for column in columns if length else ():
        low = int(column.min())
        span = int(column.max()) - low + 1
        if bound * span >= 2**62:  # ranks in place of values cannot overflow
            keys, column = (np.unique(array, return_inverse=True)[1] for array in (keys, column))
            low, span, bound = 0, length, length
        keys, bound = keys * span + (column - low), bound * span
    return keys


def spread(starts: Integers, counts: Integers) -> tuple[Integers, Integers]:
    """Return every index in the ranges `starts` to `starts + counts`, after the number of its range."""
    ranges = np.repeat(np.arange(len(counts)), counts)
    return ranges, np.arange(len(ranges)) + (starts + counts - np.cumsum(counts))[ranges]


def join(left: Columns, left_length: int, right: Columns, right_length: int) -> tuple[Integers, Integers]:
    """Return the pairs of rows that agree on the columns that both sides have, in the order of the left."""
    shared = [np.concatenate([left[name], right[name]]) for name in left if name in right]
    keys = row_keys(shared, left_length + right_length)
    wanted, offered = keys[:left_length], keys[left_length:]
    order = np.argsort(offered, kind="stable")
    offered = offered[order]
    starts = np.searchsorted(offered, wanted, side="left")
    counts = np.searchsorted(offered, wanted, side="right") - starts
    if counts.sum() > MOST_ROWS:
        raise JoinTooLargeError
    rows, places = spread(starts, counts)
    return rows, order[places]
