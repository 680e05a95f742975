"""The output of Whisper's encoder at half its length.

For every token that it writes, the decoder reads the whole of that output from memory again, and on a CPU
this is most of its time. Neighbouring states are nearly alike, so the mean of two can stand for both.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from townvoice.speech.audio import Samples

STEP = 0.02  # seconds for each state that the encoder gives
SINK = 0.7  # of the median length: a shorter state holds no sound, and is where idle attention rests


class Encoded(NamedTuple):
    """What the decoder is given of one window."""

    states: Samples  # a row for each position
    times: NDArray[np.float64]  # the second at which each row begins, in order; infinite for a sink

    @classmethod
    def whole(cls, states: Samples) -> "Encoded":
        return cls(states, np.arange(len(states), dtype=np.float64) * STEP)

    def halved(self) -> "Encoded":
        """Return one state for every two. A sink would spoil its neighbour, so sinks pair up at the end."""
        lengths = np.linalg.norm(self.states, axis=1)
        times = np.where(lengths < SINK * np.median(lengths), np.inf, self.times)
        first, second = np.argsort(times, kind="stable").reshape(-1, 2).T
        sums = self.states[first] + self.states[second]
        # A plain mean would be shorter than either state, and so draw less attention.
        scale = (lengths[first] + lengths[second]) / 2 / np.linalg.norm(sums, axis=1)
        return Encoded(sums * scale[:, None], times[first])

    def positions_before(self, seconds: float) -> int:
        return int(np.searchsorted(self.times, seconds))
