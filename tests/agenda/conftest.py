import pytest


@pytest.fixture(autouse=True)
def items_as_given(request, monkeypatch):
    """Keep the factories' items where they are, except in the tests of where items start."""
    if request.path.name not in ("test_starts.py", "test_command.py"):
        monkeypatch.setattr("townvoice.agenda.recapping.recut", lambda talk, items, model: list(items))
