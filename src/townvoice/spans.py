"""Stretches of text and of time. Each includes its start and not its end."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Span = tuple[int, int]  # characters of a text
TimeSpan = tuple[float, float]  # seconds

Number = TypeVar("Number", int, float)


class TurnSpan(NamedTuple):
    """Characters of one turn's unmasked text."""

    turn: int
    start: int
    end: int


def merge(spans: Iterable[tuple[Number, Number]], bridge: float = 0) -> list[tuple[Number, Number]]:
    """Return the spans in order, joining those that overlap or lie no more than `bridge` apart."""
    merged: list[tuple[Number, Number]] = []
    for start, end in sorted(spans):
        if merged and start - merged[-1][1] <= bridge:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def true_runs(flags: "NDArray[np.bool_]") -> "NDArray[np.intp]":
    """Return a row with the start and the end of each unbroken run of true values."""
    import numpy as np

    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)


def length(spans: Iterable[TimeSpan]) -> float:
    """Return the total length of the spans, in seconds."""
    return sum(end - start for start, end in spans)


def overlap(one: TimeSpan, other: TimeSpan) -> float:
    """Return how much two spans share, or minus the gap between them."""
    return min(one[1], other[1]) - max(one[0], other[0])


def clip(
    spans: Iterable[tuple[Number, Number]], limits: tuple[Number, Number]
) -> list[tuple[Number, Number]]:
    """Return the parts of the spans that lie within the limits."""
    clipped = ((max(start, limits[0]), min(end, limits[1])) for start, end in spans)
    return [(start, end) for start, end in clipped if start < end]
