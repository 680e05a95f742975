"""Drop the masked copy of each listed agenda title. Items are published in its place."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("library", "0006_people")]

    operations = [migrations.RemoveField(model_name="agendaitem", name="title")]
