from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="member",
            options={
                "permissions": [("moderate_member", "Can approve, suspend and issue reset links")]
            },
        ),
        migrations.AddField(
            model_name="member",
            name="suspended_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
