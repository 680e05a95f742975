"""Bring meetings that an earlier release analysed up to date, before anything is published from them."""

import sys

from filelock import FileLock

from townvoice.errors import TownVoiceError
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting, Status
from townvoice.pipeline import analysis_version
from townvoice.progress import tracked
from townvoice.words import counted


def catch_up() -> None:
    """Analyse again each meeting that an earlier release analysed, newest first."""
    analysed = Meeting.objects.filter(status=Status.ANALYSED).select_related("town").order_by("-date")
    out_of_date = analysed.exclude(analysis_version=analysis_version())
    if not out_of_date.exists():
        return
    from townvoice.library.upkeep.reanalysing import bring_up_to_date

    with FileLock(current_library().folder / "catching-up.lock"):
        if stale := list(out_of_date):
            print(
                f"Bringing {counted(len(stale), 'stored meeting')} up to this release, once. "
                "You may stop this and go on later, or run `townvoice reanalyze`, which uses every core.",
                file=sys.stderr,
            )
        for meeting in tracked("Analysing the meetings", stale, len(stale)):
            try:
                bring_up_to_date(meeting)
            except TownVoiceError as error:
                raise TownVoiceError(
                    f"{meeting} ({meeting.key}) must be analysed again before it is published. {error}"
                ) from error
