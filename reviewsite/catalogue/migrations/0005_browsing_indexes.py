from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0004_staff_tools"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="item",
            name="catalogue_i_catalog_83d4b3_idx",
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=[
                    "catalogue",
                    "-review_count",
                    "id",
                    "is_published",
                    "year",
                    "rating_count",
                    "star_points",
                ],
                name="items_by_reviews",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["catalogue", "search_key", "id", "is_published"], name="items_by_title"
            ),
        ),
    ]
