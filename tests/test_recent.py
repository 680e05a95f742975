from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from townvoice.recent import recalled


def test_two_who_ask_at_once_share_one_run():
    begun, released, runs = Event(), Event(), []

    def stage(text):
        runs.append(text)
        begun.set()
        released.wait()
        return text.upper()

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(recalled, stage, "aye")
        begun.wait()
        second = pool.submit(recalled, stage, "aye")
        released.set()
    assert (first.result(), second.result(), runs) == ("AYE", "AYE", ["aye"])


def test_a_stage_that_failed_is_run_again():
    divisors = [2, 0]

    def stage(number):
        return number / divisors.pop()

    with pytest.raises(ZeroDivisionError):
        recalled(stage, 6)
    assert recalled(stage, 6) == recalled(stage, 6) == 3
