from threading import Event

import pytest

from townvoice import encoder, progress
from townvoice.cli.output import showing_progress


@pytest.fixture
def heard():
    reports = []
    with progress.reported_to(lambda *report: reports.append(report)):
        yield reports


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)


def test_quick_work_says_nothing(heard):
    with progress.announced("Checking"):
        assert list(progress.tracked("Reading", "abc", 3)) == ["a", "b", "c"]
    assert not heard


def test_only_the_outermost_stage_is_reported(heard, impatient):
    for _ in progress.tracked("Meetings", "ab", 2):
        assert list(progress.tracked("Words", "xy", 2)) == ["x", "y"]
    assert heard == [("Meetings", 0, 2), ("Meetings", 1, 2), ("Meetings", 2, 2)]


def test_a_batch_of_one_leaves_the_reporting_to_its_own_stages(heard, impatient):
    for _ in progress.tracked("Meetings", "a", 1):
        encoder.score_words([" ".join(f"Item {number} is carried." for number in range(200))])
    stages, (_, done, total) = {stage for stage, *_ in heard}, heard[-1]
    assert stages == {"Reading the words"} and done == total > 1


def test_a_stage_that_fails_is_ended(heard, impatient):
    with pytest.raises(ValueError, match="invalid literal"):
        list(progress.tracked("Reading", map(int, "1x"), 2))
    assert heard[-1] == ("Reading", 2, 2)


def test_a_slow_stage_of_unknown_length_is_named_on_stderr(impatient, monkeypatch):
    said, lines = Event(), []
    monkeypatch.setattr("townvoice.cli.stages.say", lambda line: (lines.append(line), said.set()))
    with showing_progress(), progress.announced("Checking the library"):
        said.wait(60)
    assert lines == ["Checking the library…"]
