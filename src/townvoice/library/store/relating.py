"""Keeps the index of related passages in step with the stored meetings. It is never done inside `writing()`.

A fix only marks its meeting as pending. The index catches up when it is next asked.
"""

from townvoice import cache
from townvoice.library.analysing.preparing import ResultsUsed, related_passages
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting, Status
from townvoice.library.store.loading import load
from townvoice.library.store.results import keep_results
from townvoice.related import Passages
from townvoice.salience import Salience


def index_related(meeting: Meeting, passages: Passages) -> None:
    """Put that revision of a meeting into the index."""
    current_library().related.add(meeting.key, passages)
    Meeting.objects.filter(pk=meeting.pk, revision=meeting.revision).update(related_pending=False)
    meeting.related_pending = False


def index_pending() -> None:
    """Index every meeting that has changed since it was last indexed."""
    if pending := list(Meeting.objects.filter(related_pending=True, status=Status.ANALYSED)):
        current_library().related.keys()  # fails at once if the index is damaged
        for meeting in pending:
            index_related(meeting, passages_of(meeting))


def passages_of(meeting: Meeting) -> Passages:
    """Describe a stored meeting's published words for the index."""
    stored = load(meeting)
    masks, shown = (
        [turn.masks for turn in stored.turns],
        Salience.from_bytes(bytes(stored.transcript.salience)),
    )
    with cache.kept_in(results := ResultsUsed(stored.material.results)):
        passages = related_passages(stored.earlier.meeting, masks, shown)
    keep_results(meeting.key, results.used)
    return passages
