"""Analyse stored meetings again, from their original words and their fixes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from townvoice.errors import TownVoiceError
from townvoice.library.analysing.preparing import Prepared, prepare
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting, Status
from townvoice.library.store.loading import Stored, load
from townvoice.library.store.relating import passages_of
from townvoice.library.store.rows import store
from townvoice.library.store.transactions import writing
from townvoice.library.store.updating import Plan, update
from townvoice.progress import tracked
from townvoice.workers import Job, cores, run_jobs


def reanalyze(
    meetings: Iterable[Meeting], *, jobs: int | None = 1, cluster: str | None = None
) -> Iterator[tuple[Meeting, Exception | None]]:
    """Analyse the stored words again, with today's models, topics and masks. Fixes and remark ids stay.

    Yields each meeting as it is done, with the error that left it as it was, if any.
    """
    settings = AnalysisSettings.of(current_library())
    waiting = [meeting for meeting in meetings if meeting.status == Status.ANALYSED]
    while waiting:
        processes, work, waiting = min(jobs or cores(), len(waiting)), _jobs(waiting, settings), []
        for stored, result in run_jobs(work, processes=processes, cluster=cluster):
            if isinstance(result, Exception):
                yield stored.meeting, result
                continue
            with writing():
                if is_current := stored.is_current():
                    stored.meeting.refresh_from_db()
                    store(stored.meeting, result, afresh=True)
            if is_current:
                yield stored.meeting, None
            else:  # an editor was at work meanwhile
                waiting.append(stored.meeting)


def bring_up_to_date(meeting: Meeting) -> None:
    """Analyse one meeting again. If the library's model is damaged, it still gets today's masks."""
    update(meeting, lambda stored: Plan(stored.material, lambda: None, only_hides=True, afresh=True))


def reindex() -> int:
    """Build the index of related passages afresh. Returns how many meetings and documents it holds."""
    stored = list(Meeting.objects.filter(status=Status.ANALYSED).order_by("id"))
    in_turn = tracked("Indexing the meetings", stored, len(stored))
    current_library().related.rebuild((meeting.key, passages_of(meeting)) for meeting in in_turn)
    Meeting.objects.filter(pk__in=[each.pk for each in stored if each.related_pending]).update(
        related_pending=False
    )
    return len(stored)


def _jobs(meetings: list[Meeting], settings: AnalysisSettings) -> Iterator[Job[Stored, Prepared]]:
    for meeting in meetings:
        with suppress(TownVoiceError):  # it has been removed meanwhile
            stored = load(meeting)
            yield stored, partial(prepare, stored.material, settings)
