"""Re-analysing and relabelling meetings."""

import datetime
from collections.abc import Iterable, Iterator
from functools import partial

from townvoice.errors import TownVoiceError
from townvoice.library.analysing.preparing import Prepared, related_passages
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.library.analysing.work import analyse_again
from townvoice.library.corrections import apply_log, edits_of, settled_labels
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting, Status, Transcript
from townvoice.library.published import View
from townvoice.library.search.indexing import clear_index
from townvoice.library.store.rows import store
from townvoice.library.store.towns import ensure_town, forget_empty_towns
from townvoice.library.store.transactions import snapshot, writing
from townvoice.related import Passages
from townvoice.sources import is_web_url
from townvoice.workers import Job, cores, run_jobs


def reanalyze(
    meetings: Iterable[Meeting], *, jobs: int | None = 1, cluster: str | None = None
) -> Iterator[tuple[Meeting, Exception | None]]:
    """From the stored words, with today's models, topics and masking. Corrections and remark ids stay."""
    settings = AnalysisSettings.of(current_library())
    waiting = [meeting.pk for meeting in meetings if meeting.status == Status.ANALYSED]
    while waiting:
        processes, work, waiting = min(jobs or cores(), len(waiting)), _jobs(waiting, settings), []
        for meeting, result in run_jobs(work, processes=processes, cluster=cluster):
            if isinstance(result, Exception):
                yield meeting, result
                continue
            with writing():
                as_read = {"revision": meeting.revision, "checked": meeting.checked}
                unchanged = Meeting.objects.filter(pk=meeting.pk, **as_read).first()
                if unchanged:
                    store(unchanged, *result)
            if unchanged:
                yield unchanged, None
            else:  # an editor was at work meanwhile
                waiting.append(meeting.pk)


def _jobs(ids: list[int], settings: AnalysisSettings) -> Iterator[Job[Meeting, tuple[Prepared, bytes]]]:
    for id in ids:
        with snapshot():
            transcript = Transcript.objects.filter(meeting=id).select_related("meeting").first()
            if transcript is None:
                continue
            meeting, edits = transcript.meeting, edits_of(transcript.meeting)
            settled = settled_labels(meeting)
        document = meeting.kind == "document"
        yield meeting, partial(analyse_again, bytes(transcript.original), settings, edits, document, settled)


def reindex() -> int:
    """Build the index of related passages afresh. Returns how many meetings and documents it holds."""
    stored = list(Meeting.objects.filter(status=Status.ANALYSED).order_by("id"))

    def entries() -> Iterator[tuple[str, Passages]]:
        for view in map(View, stored):
            turns, masks = [turn.as_plain() for turn in view.turns], [turn.masks for turn in view.turns]
            yield view.meeting.key, related_passages(turns, masks, view.meeting.language, view.salience)

    current_library().related.rebuild(entries())
    return len(stored)


def edit(
    meeting: Meeting,
    *,
    town: str | None = None,
    body: str | None = None,
    title: str | None = None,
    date: datetime.date | None = None,
    play_url: str | None = None,
    place_code: str = "",
) -> None:
    """Change what is said about a meeting. Its id and its remarks' ids stay."""
    if play_url and not is_web_url(play_url):
        raise TownVoiceError(f'"{play_url}" is not a web address. Start it with https://.')
    settings = AnalysisSettings.of(current_library())
    with writing():
        meeting.refresh_from_db()
        redated = date not in (None, meeting.date) and meeting.status == Status.ANALYSED
        if redated:
            clear_index(meeting)  # its keys hold the date
        meeting.town = ensure_town(town or meeting.town.name, place_code, recode=True)
        for name, value in {"body": body, "title": title, "date": date, "play_url": play_url}.items():
            if value is not None:
                setattr(meeting, name, value)
        meeting.revision += 1
        meeting.save()
        if redated:
            apply_log(meeting, settings)
        forget_empty_towns()
