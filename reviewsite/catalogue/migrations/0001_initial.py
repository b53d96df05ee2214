import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import reviewsite.catalogue.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AttributeType",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True)),
                ("name", models.CharField(max_length=50)),
                (
                    "is_name",
                    models.BooleanField(
                        default=False,
                        help_text="Its values are people, whom reviews praise or criticise by name.",
                    ),
                ),
                (
                    "is_facet",
                    models.BooleanField(
                        default=False,
                        help_text="Offer it as a filter, and ask for it when an item is proposed.",
                    ),
                ),
                (
                    "for_cold_start",
                    models.BooleanField(
                        default=True, help_text="Use it to suggest items that nobody has rated."
                    ),
                ),
                (
                    "most_values",
                    models.PositiveSmallIntegerField(
                        default=15, help_text="How many of an item's values cold start uses."
                    ),
                ),
                (
                    "is_ordered",
                    models.BooleanField(
                        default=False,
                        help_text="The first values matter most, as in a cast; else the rarest do.",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Catalogue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=30, unique=True)),
                ("name", models.CharField(help_text="In the plural: Films", max_length=50)),
                (
                    "item_words",
                    models.CharField(
                        help_text="What reviews call an item, the usual word first: film, movie",
                        max_length=200,
                    ),
                ),
                (
                    "star_step",
                    models.FloatField(
                        choices=[(0.5, "Half stars"), (1.0, "Whole stars")], default=1.0
                    ),
                ),
                (
                    "schema_type",
                    models.SlugField(
                        db_index=False,
                        default="CreativeWork",
                        help_text="What search engines are told that an item is: Movie, Book, Restaurant",
                        verbose_name="schema.org type",
                    ),
                ),
                ("erased_at", models.DateTimeField(editable=False, null=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Attribute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.CharField(max_length=200)),
                ("search_key", reviewsite.catalogue.models.SearchKey(of="value")),
                (
                    "type",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attributes",
                        to="catalogue.attributetype",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="attributetype",
            name="catalogue",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="attribute_types",
                to="catalogue.catalogue",
            ),
        ),
        migrations.CreateModel(
            name="Category",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("path", models.CharField(max_length=255, unique=True)),
                ("depth", models.PositiveIntegerField()),
                ("numchild", models.PositiveIntegerField(default=0)),
                ("name", models.CharField(max_length=200)),
                (
                    "catalogue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="categories",
                        to="catalogue.catalogue",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "categories",
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(allow_unicode=True, db_index=False, max_length=120)),
                ("title", models.CharField(max_length=300)),
                ("search_key", reviewsite.catalogue.models.SearchKey(of="title")),
                ("year", models.SmallIntegerField(blank=True, null=True)),
                ("description", models.TextField(blank=True, max_length=20000)),
                (
                    "latitude",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-90),
                            django.core.validators.MaxValueValidator(90),
                        ],
                    ),
                ),
                (
                    "longitude",
                    models.FloatField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(-180),
                            django.core.validators.MaxValueValidator(180),
                        ],
                    ),
                ),
                ("picture", models.ImageField(blank=True, upload_to="pictures/")),
                ("imdb_id", models.CharField(blank=True, max_length=20, verbose_name="IMDb id")),
                ("tmdb_id", models.CharField(blank=True, max_length=20, verbose_name="TMDB id")),
                ("is_published", models.BooleanField(default=True)),
                (
                    "is_proposed",
                    models.BooleanField(
                        default=False, editable=False, verbose_name="waiting for approval"
                    ),
                ),
                ("source", models.CharField(blank=True, editable=False, max_length=30)),
                ("source_id", models.CharField(blank=True, editable=False, max_length=120)),
                ("review_count", models.IntegerField(default=0, editable=False)),
                ("rating_count", models.IntegerField(default=0, editable=False)),
                ("star_points", models.BigIntegerField(default=0, editable=False)),
                ("changes", models.BigIntegerField(default=1, editable=False)),
                ("is_renamed", models.BooleanField(default=False, editable=False)),
                (
                    "catalogue",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="items",
                        to="catalogue.catalogue",
                    ),
                ),
                (
                    "categories",
                    models.ManyToManyField(
                        blank=True, related_name="items", to="catalogue.category"
                    ),
                ),
                (
                    "proposed_by",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="proposals",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ItemAttribute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "attribute",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="facts",
                        to="catalogue.attribute",
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="facts",
                        to="catalogue.item",
                    ),
                ),
            ],
            options={
                "verbose_name": "attribute",
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="attribute",
            constraint=models.UniqueConstraint(
                fields=("type", "value"), name="one_attribute_per_value"
            ),
        ),
        migrations.AddConstraint(
            model_name="attributetype",
            constraint=models.UniqueConstraint(
                fields=("catalogue", "slug"), name="one_type_per_slug"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=["catalogue", "-review_count", "id"], name="catalogue_i_catalog_83d4b3_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["search_key"], name="catalogue_i_search__f8738b_idx"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                models.F("id"), condition=models.Q(("is_renamed", True)), name="renamed_items"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(
                fields=("catalogue", "slug"), name="one_item_per_slug"
            ),
        ),
        migrations.AddConstraint(
            model_name="item",
            constraint=models.UniqueConstraint(
                condition=models.Q(("source", ""), _negated=True),
                fields=("catalogue", "source", "source_id"),
                name="one_item_per_source_id",
            ),
        ),
        migrations.AddConstraint(
            model_name="itemattribute",
            constraint=models.UniqueConstraint(
                fields=("item", "attribute"), name="one_fact_per_attribute"
            ),
        ),
    ]
