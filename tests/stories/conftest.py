import pytest

from tests.accounts.people import quick_hashing  # noqa: F401
from tests.web.fixtures import *  # noqa: F403
from townvoice.library import jobs


@pytest.fixture(autouse=True)
def jobs_run_at_once(monkeypatch):
    monkeypatch.setattr(jobs, "start_worker", jobs.work)
