"""Lay out the topic vector: the salience of the terms in focus as a point in space, and its path."""

from dataclasses import dataclass

import numpy as np

from townvoice.salience import Salience
from townvoice.salience.focus import focus

AXES = np.array([[0, -62], [62, 30], [-62, 30]])  # where the highest salience lands, as drawn in the template


@dataclass(frozen=True, slots=True)
class Axis:
    term: str
    now: float
    course: str  # such as "rising to 20%"; empty if it holds steady


@dataclass(frozen=True, slots=True)
class TopicVector:
    axes: list[Axis]
    before: str  # the points of a polyline that ends at the tip
    tip: tuple[float, float]
    after: str


def topic_vector(salience: Salience, sentence: int) -> TopicVector | None:
    """Return the topic vector at a sentence, or None where nothing but procedure is said."""
    found = focus(salience, sentence)
    if not found.curves:
        return None
    curves, here = np.array(list(found.curves.values())), sentence - found.sentences.start
    # Salience comes in spikes. On a square root scale, the path between them can still be seen.
    points = (np.sqrt(curves.T / (curves.max() or 1)) @ AXES[: len(curves)]).round(1).tolist()
    written = [f"{x},{y}" for x, y in points]
    axes = [Axis(term, curve[here], _course(curve, here)) for term, curve in found.curves.items()]
    return TopicVector(axes, " ".join(written[: here + 1]), tuple(points[here]), " ".join(written[here:]))


def _course(curve: list[float], here: int) -> str:
    before, after = max(curve[: here + 1]), max(curve[here:])
    if after > 2 * before:
        return f"rising to {after:.0%}"
    return f"fading from {before:.0%}" if before > 2 * after else ""
