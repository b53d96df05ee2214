from collections.abc import Sequence
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from treebeard.mp_tree import MP_Node

from reviewsite.accounts.models import Member
from reviewsite.catalogue.constants import (
    MAX_STARS,
    MIN_RATINGS_FOR_AVERAGE,
    POINTS_PER_STAR,
    RESERVED_SLUGS,
)
from reviewsite.catalogue.querysets import CatalogueQuerySet, ItemQuerySet
from reviewsite.catalogue.search.normalisation import MAX_SEARCH_KEY_LENGTH, make_search_key
from reviewsite.core.db.fulltext import FullTextIndex
from reviewsite.core.routing import format_id_slug, reverse_cached

MAX_ITEM_TITLE_LENGTH = 300
MAX_ITEM_DESCRIPTION_LENGTH = 20_000
MAX_ITEM_SLUG_LENGTH = 120
MAX_CATEGORY_NAME_LENGTH = 200
MAX_ATTRIBUTE_VALUE_LENGTH = 200

ITEM_TEXT_INDEX = FullTextIndex("catalogue_item", ("search_key",))
ATTRIBUTE_TEXT_INDEX = FullTextIndex("catalogue_attribute", ("search_key",))


def list_star_values(star_step: float) -> list[float]:
    """Return the multiples of `star_step` up to `MAX_STARS`, in ascending order."""
    return [star_step * multiple for multiple in range(1, int(MAX_STARS / star_step) + 1)]


class SearchKey(models.CharField):
    """The normalised form of the field named by `of`, recomputed on each `save()`.

    Bulk writes and `QuerySet.update()` bypass `pre_save`, and must set the column themselves.
    """

    def __init__(self, *args: Any, of: str, **kwargs: Any) -> None:
        self.source_field_name = of
        super().__init__(*args, max_length=MAX_SEARCH_KEY_LENGTH, editable=False, **kwargs)

    def deconstruct(self) -> Any:
        name, path, _args, _kwargs = super().deconstruct()
        return name, path, [], {"of": self.source_field_name}

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        return make_search_key(getattr(model_instance, self.source_field_name))


class Catalogue(models.Model):  # type: ignore[django-manager-missing]
    """A set of items of one sort, with its own taxonomy, rating scale and trained models."""

    slug = models.SlugField(max_length=30, unique=True)
    name = models.CharField(max_length=50, help_text="In the plural: Films")
    item_words = models.CharField(
        max_length=200, help_text="What reviews call an item, the usual word first: film, movie"
    )
    star_step = models.FloatField(choices=[(0.5, "Half stars"), (1.0, "Whole stars")], default=1.0)
    schema_type = models.SlugField(
        "schema.org type",
        default="CreativeWork",
        db_index=False,
        help_text="What search engines are told that an item is: Movie, Book, Restaurant",
    )
    erased_at = models.DateTimeField(null=True, editable=False)
    """When a member's data was last erased, while the trained models still contain it."""
    version = models.BigIntegerField(default=1, db_default=1, editable=False)
    """Incremented after changes to the items or the taxonomy. It keys `count_cache`."""

    objects = CatalogueQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse_cached("browse", self.slug)

    def clean(self) -> None:
        if self.slug in RESERVED_SLUGS:
            raise ValidationError({"slug": "The site uses this address for something else."})

    @property
    def item_nouns(self) -> tuple[str, ...]:
        """The comma-separated `item_words`, in lower case: `("film", "movie")`."""
        return tuple(filter(None, map(str.strip, self.item_words.lower().split(","))))

    @property
    def item_noun(self) -> str:
        """The usual noun for one item."""
        return next(iter(self.item_nouns), "item")

    @property
    def star_choices(self) -> list[float]:
        return list_star_values(self.star_step)


class Category(MP_Node):  # type: ignore[misc]
    """A node of a materialised-path tree. The roots of all catalogues share one path space."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, related_name="categories")
    name = models.CharField(max_length=MAX_CATEGORY_NAME_LENGTH)

    class Meta:
        verbose_name_plural = "categories"

    def __str__(self) -> str:
        return str(self.name)

    def get_absolute_url(self) -> str:
        return reverse_cached("category", self.catalogue.slug, format_id_slug(self.id, self.name))

    @classmethod
    def get_lineages(cls, catalogue: Catalogue) -> dict[int, list[Category]]:
        """Map each category id in `catalogue` to its ancestors and itself, root first."""
        by_path = {category.path: category for category in catalogue.categories.all()}
        return {
            category.id: [by_path[path] for path in category.lineage_paths if path in by_path]
            for category in by_path.values()
        }

    @classmethod
    def get_sorted_lineages(cls, catalogue: Catalogue) -> list[list[Category]]:
        """Return the lineages in depth-first order, with siblings sorted by name."""

        def get_sort_key(lineage: Sequence[Category]) -> list[str]:
            return [category.name.casefold() for category in lineage]

        return sorted(cls.get_lineages(catalogue).values(), key=get_sort_key)

    @classmethod
    def get_full_names(cls, catalogue: Catalogue) -> dict[int, str]:
        """Map each category id to the joined names of its lineage, in depth-first order."""
        return {
            lineage[-1].id: " › ".join(category.name for category in lineage)
            for lineage in cls.get_sorted_lineages(catalogue)
        }

    @property
    def lineage_paths(self) -> list[str]:
        """The materialised paths of the ancestors, root first, and then of this category."""
        return [self.path[:end] for end in range(self.steplen, len(self.path) + 1, self.steplen)]


class AttributeType(models.Model):
    """A property that a catalogue's items can have, such as director or city."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, related_name="attribute_types")
    slug = models.SlugField(allow_unicode=True, help_text="Also its column in items.csv.")
    name = models.CharField(max_length=50, help_text="In the singular: Director")
    is_name = models.BooleanField(
        "people",
        default=False,
        help_text="Its values are people, whom reviews praise or criticise by name.",
    )
    is_facet = models.BooleanField(
        "filter",
        default=False,
        help_text="Offer it as a filter, and ask for it when an item is proposed.",
    )
    for_cold_start = models.BooleanField(
        "cold start", default=True, help_text="Use it to suggest items that nobody has rated."
    )
    most_values = models.PositiveSmallIntegerField(
        default=15, help_text="How many of an item's values cold start uses."
    )
    is_ordered = models.BooleanField(
        "ordered",
        default=False,
        help_text="The first values matter most, as in a cast; else the rarest do.",
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["catalogue", "slug"], name="one_type_per_slug")
        ]

    def __str__(self) -> str:
        return self.name


class Attribute(models.Model):
    """One value of an attribute type, shared by all the items that have it."""

    type = models.ForeignKey(AttributeType, models.CASCADE, related_name="attributes")
    value = models.CharField(max_length=MAX_ATTRIBUTE_VALUE_LENGTH)
    search_key = SearchKey(of="value")

    class Meta:
        verbose_name = "attribute value"
        constraints = [
            models.UniqueConstraint(fields=["type", "value"], name="one_attribute_per_value")
        ]

    def __str__(self) -> str:
        return self.value

    def get_absolute_url(self) -> str:
        # An empty segment cannot be reversed, and "category" would resolve to a category's page.
        type_segment = "tag" if self.type.slug in ("", "category") else self.type.slug
        id_slug = format_id_slug(self.id, self.value)
        return reverse_cached("attribute", self.type.catalogue.slug, type_segment, id_slug)


class Item(models.Model):
    """Something that members review. Write it through `catalogue.services`."""

    catalogue = models.ForeignKey(Catalogue, models.PROTECT, related_name="items", db_index=False)
    slug = models.SlugField(max_length=MAX_ITEM_SLUG_LENGTH, allow_unicode=True, db_index=False)
    title = models.CharField(max_length=MAX_ITEM_TITLE_LENGTH)
    search_key = SearchKey(of="title")
    year = models.SmallIntegerField(null=True, blank=True)
    description = models.TextField(max_length=MAX_ITEM_DESCRIPTION_LENGTH, blank=True)
    latitude = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(-90), MaxValueValidator(90)]
    )
    longitude = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(-180), MaxValueValidator(180)]
    )
    picture = models.ImageField(upload_to="pictures/", blank=True)
    imdb_id = models.CharField("IMDb id", max_length=20, blank=True)
    tmdb_id = models.CharField("TMDB id", max_length=20, blank=True)
    is_published = models.BooleanField("published", default=True)
    is_proposed = models.BooleanField("waiting for approval", default=False, editable=False)
    proposed_by = models.ForeignKey(
        Member, models.SET_NULL, null=True, editable=False, related_name="proposals"
    )
    source = models.CharField(max_length=30, blank=True, editable=False)
    source_id = models.CharField(max_length=120, blank=True, editable=False)
    categories = models.ManyToManyField(Category, related_name="items", blank=True)

    # Denormalised by `reviews.services.reviews`. They exclude hidden reviews and inferred stars.
    review_count = models.IntegerField("reviews", default=0, editable=False)
    rating_count = models.IntegerField(default=0, editable=False)
    star_points = models.BigIntegerField(default=0, editable=False)
    version = models.BigIntegerField(default=1, editable=False)
    """Incremented by every change to the item or its reviews. Derived data is keyed on it."""
    needs_reanalysis = models.BooleanField(default=False, editable=False)
    """Its title or attributes changed, and its reviews have not been marked as pending yet."""

    objects = ItemQuerySet.as_manager()

    COUNTER_FIELDS: ClassVar = ("review_count", "rating_count", "star_points", "version")

    class Meta:
        indexes = [
            # Covering indexes: browse pages count and sort without reading the table.
            models.Index(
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
            models.Index(
                fields=["catalogue", "search_key", "id", "is_published"], name="items_by_title"
            ),
            models.Index(fields=["search_key"]),
            models.Index("id", condition=Q(needs_reanalysis=True), name="renamed_items"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["catalogue", "slug"], name="one_item_per_slug"),
            models.UniqueConstraint(
                fields=["catalogue", "source", "source_id"],
                condition=~Q(source=""),
                name="one_item_per_source_id",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.title} ({self.year})" if self.year else self.title

    def get_absolute_url(self) -> str:
        return reverse_cached("item", self.catalogue.slug, self.slug)

    @property
    def cover_url(self) -> str:
        """The picture or the generated cover. The site serves both, so storage can be private."""
        return f"/media/{self.picture}" if self.picture else f"{self.get_absolute_url()}cover.svg"

    @property
    def average(self) -> float | None:
        """The mean of the explicit ratings, or `None` below `MIN_RATINGS_FOR_AVERAGE` of them."""
        if self.rating_count < MIN_RATINGS_FOR_AVERAGE:
            return None
        return self.star_points / POINTS_PER_STAR / self.rating_count


class ItemAlias(models.Model):
    """A slug, and optionally a source id, that identified `item` before a merge or slug change."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="aliases")
    slug = models.SlugField(max_length=MAX_ITEM_SLUG_LENGTH, allow_unicode=True)
    source = models.CharField(max_length=30, blank=True)
    source_id = models.CharField(max_length=120, blank=True)

    def __str__(self) -> str:
        return self.slug


class ItemAttribute(models.Model):
    """Links an item to an attribute. The order of the ids is the order of the item's values."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="item_attributes", db_index=False)
    attribute = models.ForeignKey(Attribute, models.CASCADE, related_name="item_attributes")

    class Meta:
        verbose_name = "attribute"
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["item", "attribute"], name="one_fact_per_attribute")
        ]

    def __str__(self) -> str:
        return str(self.attribute)
