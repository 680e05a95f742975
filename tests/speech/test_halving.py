import numpy as np
import pytest

from townvoice.speech.halving import Encoded


def test_neighbours_become_one_state_of_their_length_and_sinks_go_last():
    sound, other, sink = [10, 0, 0], [0, 10, 0], [0, 0, 1]
    halved = Encoded.whole(np.array([sound, sink, sound, sound, other, sink], np.float32)).halved()
    assert halved.states == pytest.approx(np.array([sound, [50**0.5, 50**0.5, 0], sink]))
    assert halved.states.dtype == np.float32
    assert halved.times.tolist() == [0, 0.06, np.inf]
    assert [halved.positions_before(seconds) for seconds in (0.05, 30)] == [1, 2]
