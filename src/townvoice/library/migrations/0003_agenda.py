from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0002_permanent_places"),
    ]

    operations = [
        migrations.AddField(
            model_name="transcript",
            name="agenda",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="transcript",
            name="subjects_digest",
            field=models.TextField(default=""),
        ),
    ]
