"""The numeric queries that the loaders convert to arrays."""

from typing import Any

from django.db.models import Case, F, FloatField, Func, QuerySet, Value, When
from django.db.models.functions import Cast, Coalesce

from recommender.models import Dismissal
from reviewsite.catalogue.models import Item
from reviewsite.core.db.compiled_queries import compiled_query
from reviewsite.reviews.models import Review

SECONDS_PER_DAY = 86_400
REVIEW_COLUMN_COUNT = 5
"""Member id, item id, stars, day and inferred stars: the order of `ReviewColumns.from_rows`."""
MAX_FALLBACK_ITEMS = 2000

_UNIX_EPOCH_JULIAN_DAY = 2440587.5
_NULL_FLOAT = Cast(Value(None), FloatField())


class _EpochDays(Func):
    """A timestamp as fractional days since 1970, which loads without `datetime` objects."""

    template = f"(EXTRACT(EPOCH FROM %(expressions)s)::float / {SECONDS_PER_DAY})"
    output_field = FloatField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = f"(julianday(%(expressions)s) - {_UNIX_EPOCH_JULIAN_DAY})"
        return self.as_sql(compiler, connection, template=template)


def select_review_rows(
    reviews: QuerySet[Review], include_inferred: bool = True
) -> QuerySet[Review, Any]:
    """Select the review columns. Inferred stars replace missing ones (5.5).

    The stars of a hidden review are NULL, whether stated or inferred.
    """
    inferred_stars = F("analysis__stars") if include_inferred else _NULL_FLOAT
    stars = Case(When(is_hidden=False, then=Coalesce("stars", inferred_stars)))
    return reviews.values_list(
        "member_id", "item_id", stars, _EpochDays("written_at"), inferred_stars
    )


def select_interaction_rows(**filters: Any) -> QuerySet[Review, Any]:
    """Select the reviews that match `filters`, and the dismissals as reviews without stars.

    Every model is scored on these rows, so none recommends a reviewed or dismissed item.
    """
    null_columns = dict.fromkeys(["stars", "days", "inferred_stars"], _NULL_FLOAT)
    dismissals = Dismissal.objects.filter(**filters).order_by().annotate(**null_columns)
    dismissal_rows = dismissals.values_list("member_id", "item_id", *null_columns)
    return select_review_rows(Review.objects.filter(**filters)).union(dismissal_rows, all=True)


@compiled_query
def list_member_interaction_rows(member_id: int) -> QuerySet[Review, Any]:
    return select_interaction_rows(member=member_id)


@compiled_query
def list_item_totals(catalogue_id: int) -> QuerySet[Item, tuple[int, int, int]]:
    """Select the id, review count and star points of the most reviewed items."""
    items = Item.objects.filter(catalogue=catalogue_id).most_reviewed()
    return items.values_list("id", "review_count", "star_points")[:MAX_FALLBACK_ITEMS]
