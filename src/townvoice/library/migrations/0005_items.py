import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0004_further_topics"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="remark",
            name="agenda_item",
        ),
        migrations.AddField(
            model_name="remark",
            name="checked",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="remark",
            name="stance_start",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="remark",
            name="stance_words",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False)),
                ("position", models.PositiveIntegerField()),
                ("start", models.FloatField(null=True)),
                ("end", models.FloatField(null=True)),
                ("type", models.TextField()),
                ("number", models.TextField(null=True)),
                ("title", models.TextField(null=True)),
                ("outcome", models.TextField(default="none")),
                ("decided", models.FloatField(null=True)),
                ("yes", models.PositiveIntegerField(null=True)),
                ("no", models.PositiveIntegerField(null=True)),
                ("evidence", models.TextField(null=True)),
                ("resumes", models.PositiveIntegerField(null=True)),
                ("in_favour", models.PositiveIntegerField(default=0)),
                ("against", models.PositiveIntegerField(default=0)),
                ("mixed", models.PositiveIntegerField(default=0)),
                ("unclear", models.PositiveIntegerField(default=0)),
                ("checked", models.JSONField(default=list)),
                ("tally_verified", models.BooleanField(default=False)),
                ("withheld", models.BooleanField(default=False)),
                ("first_turn", models.PositiveIntegerField()),
                ("first_offset", models.PositiveIntegerField()),
                ("first_word", models.PositiveIntegerField()),
                ("last_word", models.PositiveIntegerField()),
                ("nameless_title", models.TextField(null=True)),
                ("nameless_evidence", models.TextField(null=True)),
                ("original", models.JSONField(default=dict)),
                (
                    "meeting",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="library.meeting",
                    ),
                ),
            ],
            options={
                "ordering": ["meeting_id", "position"],
            },
        ),
        migrations.AddField(
            model_name="remark",
            name="spoken_in",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="remarks_heard",
                to="library.item",
            ),
        ),
        migrations.RemoveField(model_name="remark", name="item"),
        migrations.AddField(
            model_name="remark",
            name="item",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="remarks",
                to="library.item",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["outcome"], name="item_outcomes"),
        ),
    ]
