"""Lay out the salience chart. It runs across by sentence, as the slider does, and places are percentages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from townvoice.clock import timestamp
from townvoice.salience import Salience
from townvoice.salience.result import seconds

POINTS = 400
SMOOTHING = 200  # the curve is blurred over this fraction of the stretch, so zooming in shows more detail
LETTERS_ACROSS = 165
MOST_TICKS = 8
TICK_SECONDS = (5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 43200)


@dataclass(frozen=True, slots=True)
class Stretch:
    """Sentences `first` to `last`, both included."""

    first: int
    last: int
    label: str = ""
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Band:
    """A stretch drawn along the chart, with its left edge and width in percent."""

    stretch: Stretch
    left: float
    width: float

    @property
    def letters(self) -> int:
        """About how many letters of its label fit, on a desktop."""
        return int(self.width * LETTERS_ACROSS / 100)


@dataclass(frozen=True, slots=True)
class Lane:
    """One term's curve in the chart."""

    term: str
    path: str  # in a box 1000 wide and 100 high; empty if the term is never said
    counted: bool  # True if the term is no noun and has no salience, so the path only shows where it is said


@dataclass(frozen=True, slots=True)
class Chart:
    window: Stretch
    lanes: list[Lane]
    periods: list[Band]
    chapters: list[Band]
    ticks: list[tuple[float, str]]


def draw(
    salience: Salience,
    terms: Sequence[str],
    window: Stretch,
    periods: Sequence[Stretch],
    chapters: Sequence[Stretch],
    mentions: Callable[[str], list[bool]],
) -> Chart:
    """Lay out the chart of some terms over a window of sentences, with its periods, items and time ticks.

    `mentions` tells which sentences hold a term that has no salience.
    """
    curves = salience.typed_curves(terms) if terms else ()
    lanes = [
        Lane(
            term,
            _path(curve if curve.any() else np.array(mentions(term), np.float32), window),
            not curve.any(),
        )
        for term, curve in zip(terms, curves, strict=True)
    ]
    return Chart(
        window,
        lanes,
        list(_bands(periods, window)),
        list(_bands(chapters, window)),
        [(_place(at, window), label) for at, label in _ticks(salience, window)],
    )


def _place(sentence: float, window: Stretch) -> float:
    """Return how far across the window a sentence is, in percent."""
    return round(100 * (sentence - window.first) / max(window.last - window.first, 1), 2)


def _path(curve: NDArray[np.float32], window: Stretch) -> str:
    """Return the SVG path of a smoothed curve within the window, or "" if the curve is all zero."""
    if not curve.any():
        return ""
    width = window.last - window.first
    spread = max(width / SMOOTHING, 0.5)
    reach = int(3 * spread)
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / spread) ** 2)
    smooth = np.convolve(np.pad(curve, reach, mode="edge"), kernel / kernel.sum(), mode="valid")
    at = np.linspace(window.first, window.last, min(max(width + 1, 2), POINTS))
    # Scaled to the whole meeting's peak, so that a quiet stretch still looks quiet when zoomed into.
    heights = 100 - 94 * np.interp(at, np.arange(len(smooth)), smooth) / smooth.max()
    points = zip(np.linspace(0, 1000, len(at)).tolist(), heights.tolist(), strict=True)
    path = "L".join(f"{x:.1f} {y:.0f}" for x, y in points)
    return f"M-9 120L{path}L1009 120Z"


def _bands(stretches: Sequence[Stretch], window: Stretch) -> Iterator[Band]:
    for stretch in stretches:
        if stretch.last >= window.first and stretch.first <= window.last:
            left = max(_place(stretch.first - 0.5, window), 0)
            yield Band(stretch, left, round(min(_place(stretch.last + 0.5, window), 100) - left, 2))


def _ticks(salience: Salience, window: Stretch) -> list[tuple[int, str]]:
    """Return the sentence and label of each tick: round times, or sentence numbers if there is no clock."""
    begins, ends = map(seconds, salience.sentence_table["start_time"][[window.first, window.last]].tolist())
    width = window.last - window.first
    if begins is None or ends is None:
        step = max(int(float(f"{width / 5:.1g}")), 1)
        ticks = [(at - 1, str(at)) for at in range(step, window.last + 1, step) if at > window.first]
    else:
        step = next((step for step in TICK_SECONDS if (ends - begins) / step <= MOST_TICKS), int(ends))
        times = range((int(begins) // step + 1) * step, int(ends) + 1, step)
        ticks = [(salience.sentence_at(time), timestamp(time)) for time in times]
    # A recess holds no sentences, so its ticks would pile up.
    return [
        (at, label)
        for (at, label), (following, _) in pairwise([*ticks, (window.last + width // 25, "")])
        if following - at > width / 14 and at - window.first > width / 40
    ]
