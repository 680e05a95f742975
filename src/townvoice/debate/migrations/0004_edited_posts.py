from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("debate", "0003_absent_posts")]

    operations = [
        migrations.AddField(model_name="post", name="edited_at", field=models.DateTimeField(null=True)),
    ]
