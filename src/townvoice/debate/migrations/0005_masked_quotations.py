from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("debate", "0004_edited_posts")]

    operations = [
        migrations.AddField(model_name="post", name="as_written", field=models.TextField(default="")),
    ]
