from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0005_browsing_indexes"),
        ("reviews", "0003_staff_tools"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                models.F("item"),
                models.F("helpful_count"),
                models.F("written_at"),
                condition=models.Q(("text", ""), ("title", ""), _negated=True),
                name="helpful_reviews",
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                models.F("id"), condition=models.Q(("is_hidden", True)), name="hidden_reviews"
            ),
        ),
    ]
