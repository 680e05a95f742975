"""Fixes and labellings name their words by permanent places, and "checked" is an entry in the log."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def convert(apps: Any, _: object) -> None:
    for id in list(apps.get_model("library", "Transcript").objects.values_list("meeting", flat=True)):
        _convert(apps, apps.get_model("library", "Meeting").objects.get(pk=id))


def _convert(apps: Any, meeting: Any) -> None:
    from townvoice.library.analysing.sketching import sketch
    from townvoice.library.store import format1
    from townvoice.library.store.blobs import pack_original
    from townvoice.revision import making

    Turn, Remark = (apps.get_model("library", name)._base_manager for name in ("Turn", "Remark"))
    transcript, entries = meeting.transcript, list(meeting.corrections.order_by("id"))
    turns = list(Turn.filter(meeting=meeting).order_by("position"))
    remarks = list(Remark.filter(meeting=meeting).order_by("key"))
    original = format1.original_meeting(transcript.original)
    fixes, revised = format1.converted_log(original, entries)
    shown = format1.as_shown(revised, turns)

    for row, turn, edge in zip(turns, shown.turns, shown.edges, strict=True):
        row.begins, row.original_speaker = edge, turn.speaker
    Turn.bulk_update(turns, ["begins", "original_speaker"], batch_size=100)
    for row, heard in zip(remarks, format1.heard_names(transcript.found), strict=True):
        row.original_name = row.name or heard
    for entry, fix in zip(entries, format1.settled(fixes, entries, shown, remarks), strict=True):
        entry.address, entry.lost = fix.address(), fix.lost
        entry.quote = " ".join(entry.anchor["quote"].split()[:60])
        entry.value = entry.value if fix.action == "words" else fix.value
        entry.save()
    Remark.bulk_update(remarks, ["original_name"], batch_size=100)
    if meeting.checked:
        check = making.check(shown, [remark.turns for remark in remarks])
        meeting.corrections.create(action="check", address=check.address(), anchor={})
    for labelling in meeting.labellings.all():
        meeting.labellings.filter(pk=labelling.pk).update(turns=format1.labelled_turns(shown, labelling.runs))
    transcript.original = pack_original(original)
    transcript.save(update_fields=["original"])
    apps.get_model("library", "Sketch").objects.create(meeting=meeting, hashes=sketch(original))


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Sketch",
            fields=[
                (
                    "meeting",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="library.meeting",
                    ),
                ),
                ("hashes", models.BinaryField()),
            ],
        ),
        migrations.AddField(
            model_name="correction",
            name="address",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="correction",
            name="quote",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="labelling",
            name="turns",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="meeting",
            name="analysis_version",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="meeting",
            name="held",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="meeting",
            name="related_pending",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="meeting",
            name="replaced",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="remark",
            name="item",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="remark",
            name="nameless_gist",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="remark",
            name="nameless_text",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="remark",
            name="original_name",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="remark",
            name="stance",
            field=models.TextField(default="none"),
        ),
        migrations.AddField(
            model_name="remark",
            name="stance_evidence",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="turn",
            name="begins",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="turn",
            name="name_masks",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="turn",
            name="original_speaker",
            field=models.TextField(null=True),
        ),
        migrations.AlterField(
            model_name="correction",
            name="action",
            field=models.TextField(),
        ),
        migrations.RunPython(convert),
        migrations.RemoveField(
            model_name="correction",
            name="anchor",
        ),
        migrations.RemoveField(
            model_name="labelling",
            name="runs",
        ),
        migrations.RemoveField(
            model_name="transcript",
            name="found",
        ),
    ]
