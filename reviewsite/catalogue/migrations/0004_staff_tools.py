import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0003_words"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="attribute",
            options={"verbose_name": "attribute value"},
        ),
        migrations.AlterField(
            model_name="attributetype",
            name="for_cold_start",
            field=models.BooleanField(
                default=True,
                help_text="Use it to suggest items that nobody has rated.",
                verbose_name="cold start",
            ),
        ),
        migrations.AlterField(
            model_name="attributetype",
            name="is_facet",
            field=models.BooleanField(
                default=False,
                help_text="Offer it as a filter, and ask for it when an item is proposed.",
                verbose_name="filter",
            ),
        ),
        migrations.AlterField(
            model_name="attributetype",
            name="is_name",
            field=models.BooleanField(
                default=False,
                help_text="Its values are people, whom reviews praise or criticise by name.",
                verbose_name="people",
            ),
        ),
        migrations.AlterField(
            model_name="attributetype",
            name="is_ordered",
            field=models.BooleanField(
                default=False,
                help_text="The first values matter most, as in a cast; else the rarest do.",
                verbose_name="ordered",
            ),
        ),
        migrations.AlterField(
            model_name="attributetype",
            name="name",
            field=models.CharField(help_text="In the singular: Director", max_length=50),
        ),
        migrations.AlterField(
            model_name="attributetype",
            name="slug",
            field=models.SlugField(allow_unicode=True, help_text="Also its column in items.csv."),
        ),
        migrations.AlterField(
            model_name="item",
            name="is_published",
            field=models.BooleanField(default=True, verbose_name="published"),
        ),
        migrations.AlterField(
            model_name="item",
            name="review_count",
            field=models.IntegerField(default=0, editable=False, verbose_name="reviews"),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, max_length=120)),
                ("source", models.CharField(blank=True, max_length=30)),
                ("source_id", models.CharField(blank=True, max_length=120)),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to="catalogue.item",
                    ),
                ),
            ],
        ),
    ]
