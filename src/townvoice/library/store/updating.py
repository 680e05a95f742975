"""Change a stored meeting. The models run first, and the write lock is taken only to store the result."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from townvoice.errors import TownVoiceError
from townvoice.library.analysing.preparing import AnalysisInput, mask_again, prepare
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting
from townvoice.library.store.loading import Stored, load
from townvoice.library.store.rows import store
from townvoice.library.store.transactions import writing

Result = TypeVar("Result")


@dataclass(frozen=True)
class Plan(Generic[Result]):
    """A change to make to a meeting: what to analyse, and how to record the change itself."""

    material: AnalysisInput  # what to analyse
    record: Callable[[], Result]  # writes the change itself, in the transaction that stores the analysis
    only_hides: bool = False  # then it can be made even if the library's model or topics are damaged
    afresh: bool = False  # nothing of the stored analysis is reused


@contextmanager
def _collecting_garbage_later() -> Iterator[None]:
    """A meeting is many small objects, and searching them for cycles would take a fifth of a fix."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


@_collecting_garbage_later()
def update(meeting: Meeting, plan: Callable[[Stored], Plan[Result]]) -> Result:
    """Make a change, and refresh `meeting`. If someone else came first, it is planned again."""
    while True:
        stored = load(meeting)
        change = plan(stored)
        earlier = None if change.afresh else stored.earlier
        try:
            prepared = prepare(change.material, AnalysisSettings.of(current_library()), earlier)
        except TownVoiceError:
            if not change.only_hides:
                raise
            prepared = mask_again(change.material, stored.earlier)
        with writing():
            if not stored.is_current():
                continue
            stored.meeting.refresh_from_db()
            result = change.record()
            store(stored.meeting, prepared, afresh=change.afresh)
        meeting.refresh_from_db()
        return result
