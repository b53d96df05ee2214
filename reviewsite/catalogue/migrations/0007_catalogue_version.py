from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("catalogue", "0006_standard_names")]

    operations = [
        migrations.AddField(
            model_name="catalogue",
            name="version",
            field=models.BigIntegerField(db_default=1, default=1, editable=False),
        ),
    ]
