from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("reviews", "0002_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="marked_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="review",
            name="is_hidden",
            field=models.BooleanField(db_default=False, verbose_name="hidden"),
        ),
    ]
