import pytest

from townvoice.agenda.cutting import StartChances


@pytest.fixture(autouse=True)
def items_as_given(request, monkeypatch):
    """Keep the factories' items where they are, except in the tests of where items start."""
    if request.path.name not in ("test_starts.py", "test_command.py"):
        monkeypatch.setattr("townvoice.agenda.recapping.recut", lambda talk, items, *_: list(items))
        monkeypatch.setattr(StartChances, "of_same_item", lambda *_: 1.0)
