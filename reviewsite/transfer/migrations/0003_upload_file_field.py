from django.db import migrations, models

import reviewsite.transfer.models


class Migration(migrations.Migration):
    dependencies = [
        ("transfer", "0002_standard_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="upload",
            name="file",
            field=models.FileField(
                max_length=32,
                storage=reviewsite.transfer.models.get_upload_storage,
                unique=True,
                upload_to="",
            ),
        ),
    ]
