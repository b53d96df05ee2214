from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from reviewsite.catalogue.models import Catalogue
from reviewsite.reviews.models import Review
from sentiment.engine.reading.feature_keys import make_feature_key
from sentiment.engine.records import MAX_DICTIONARY_WORD_LENGTH, Opinion
from sentiment.serialisation import decode_opinions


class Analysis(models.Model):
    """A review's stored `TextAnalysis` and inferred rating.

    Deleting the review sets `review` to NULL. The row stays until the next analysis run has
    subtracted its terms from the opinion dictionary.
    """

    review = models.OneToOneField(Review, models.SET_NULL, null=True, related_name="analysis")
    catalogue = models.ForeignKey(Catalogue, models.CASCADE, db_index=False)
    level = models.PositiveSmallIntegerField()
    """The level at which the dictionary counts `terms`, or `NO_LEVEL` if it does not."""
    stars = models.FloatField(null=True)
    confidence = models.FloatField(null=True)
    stated_share = models.FloatField(null=True)
    is_english = models.BooleanField()
    opinions = models.JSONField()
    """`sentiment.serialisation` defines the layout of this column and of `terms`."""
    terms = models.JSONField()

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return f"Analysis of review {self.review_id}"

    def get_opinions(self) -> list[Opinion]:
        return list(decode_opinions(self.opinions))


class WordCount(models.Model):
    """N(v, c) of the opinion dictionary. A count of zero has no row."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, db_index=False)
    word = models.CharField(max_length=MAX_DICTIONARY_WORD_LENGTH)
    level = models.PositiveSmallIntegerField()
    count = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["catalogue", "word", "level"], name="one_word_count")
        ]

    def __str__(self) -> str:
        return f"{self.word} at level {self.level}"


class LevelCount(models.Model):
    """The totals of the opinion dictionary at one level. `term_count` is N(c)."""

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, db_index=False)
    level = models.PositiveSmallIntegerField()
    term_count = models.BigIntegerField()
    review_count = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["catalogue", "level"], name="one_level_count")
        ]

    def __str__(self) -> str:
        return f"Level {self.level}"


class Feature(models.Model):
    """A staff rule that merges, mutes or weights a feature.

    Rules are applied when stored analyses are loaded, so a change needs no reanalysis.
    """

    catalogue = models.ForeignKey(Catalogue, models.CASCADE, related_name="features")
    name = models.CharField(max_length=60, help_text="As reviews write it: queue. Plurals match.")
    also_called = models.CharField(
        max_length=500, blank=True, help_text="Features to merge into it, with commas: line, wait"
    )
    is_muted = models.BooleanField("muted", default=False, help_text="Show no opinions on it.")
    weight = models.FloatField(
        null=True,
        blank=True,
        validators=[MinValueValidator(0), MaxValueValidator(10)],
        help_text="How much opinions on it count in PREF. Most count 1; those on the item, 3.",
    )
    keys = models.JSONField(editable=False, default=list)
    """The feature keys of `name` and then of `also_called`. `clean` derives them."""

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def canonical_key(self) -> str:
        """The key of `name`, into which the other keys are merged."""
        return str(self.keys[0])

    def clean(self) -> None:
        names = filter(None, map(str.strip, [self.name, *self.also_called.split(",")]))
        self.keys = list(dict.fromkeys(map(make_feature_key, names)))
        for rule in Feature.objects.filter(catalogue_id=self.catalogue_id).exclude(id=self.id):
            if set(rule.keys) & set(self.keys):
                raise ValidationError(f"“{rule}” already covers one of these names.")
