"""A post's sentence is named by permanent places in the meeting's words, and no longer by a quotation."""

from typing import Any

from django.db import migrations


def convert(apps: Any, _: object) -> None:
    from townvoice.meeting import Turn
    from townvoice.revision.anchors import Anchor
    from townvoice.revision.fixes import Fix
    from townvoice.revision.places import NOWHERE
    from townvoice.revision.revised import Revised

    quoting = apps.get_model("debate", "Passage").objects.filter(anchor__isnull=False)
    for meeting in list(
        apps.get_model("library", "Meeting").objects.filter(pk__in=quoting.values("meeting"))
    ):
        rows = list(meeting.turns.order_by("position"))
        turns = [Turn(row.original, row.start, row.end, clock=tuple(map(tuple, row.clock))) for row in rows]
        log = meeting.corrections.filter(undone_at=None).order_by("id")
        fixes = [Fix.at(entry.address, entry.action) for entry in log]
        revised = Revised(turns, [tuple(row.begins) for row in rows], fixes)
        for passage in list(quoting.filter(meeting=meeting)):
            words = Anchor(**passage.anchor).find(revised)
            passage.anchor = revised.passage_around(words) if words else NOWHERE
            passage.save(update_fields=["anchor"])


class Migration(migrations.Migration):
    dependencies = [("debate", "0001_initial"), ("library", "0002_permanent_places")]
    operations = [migrations.RunPython(convert)]
