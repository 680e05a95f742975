from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("editing", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="intent",
            field=models.TextField(default="add"),
        ),
    ]
