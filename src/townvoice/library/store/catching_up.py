"""Finishes what an upgrade or a killed process has left undone, so that a library is fit to publish."""

import sys

from django.db.models import Q
from filelock import FileLock

from townvoice.errors import TownVoiceError
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting, Status
from townvoice.pipeline import analysis_version


def catch_up() -> None:
    analysed = Meeting.objects.filter(status=Status.ANALYSED).select_related("town").order_by("-date")
    out_of_date = ~Q(analysis_version=analysis_version())
    if not analysed.filter(out_of_date | Q(related_pending=True)).exists():
        return
    from townvoice.library.upkeep.reanalysing import bring_up_to_date, relate

    with FileLock(current_library().folder / "catching-up.lock"):
        if stale := list(analysed.filter(out_of_date)):
            print(
                f"Bringing {len(stale):,} stored meeting{'s' * (len(stale) > 1)} up to this release, once. "
                "You may stop this and go on later, or run `townvoice reanalyze`, which uses every core.",
                file=sys.stderr,
            )
        for meeting in stale:
            try:
                bring_up_to_date(meeting)
            except TownVoiceError as error:
                raise TownVoiceError(
                    f"{meeting} ({meeting.key}) must be analysed again before it is published. {error}"
                ) from error
        for meeting in analysed.filter(related_pending=True):
            relate(meeting)
