"""Histograms of reviews, by rating and by date."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from math import floor

from django.db.models import Count
from django.db.models.functions import TruncMonth

from reviewsite.accounts.models import Member
from reviewsite.catalogue.constants import MIN_STARS
from reviewsite.catalogue.models import Catalogue, list_star_values
from reviewsite.reviews.models import ReviewQuerySet

_MIN_MONTH_BINS = 12
_MAX_BINS = 24
_FIRST_MONTH_INDEX = 12
"""A month's index is `year * 12 + month - 1`, and `datetime.date` starts in year 1."""


def count_by_stars(reviews: ReviewQuerySet, star_step: float) -> dict[float, int]:
    """Count the explicit ratings in `reviews`, each rounded to a multiple of `star_step`."""
    counts = dict.fromkeys(list_star_values(star_step), 0)
    for stars, count in reviews.order_by().values_list("stars").annotate(Count("id")):
        if stars is not None:
            # Round half up, as `ReviewQuerySet.with_stars_near` does.
            counts[max(floor(stars / star_step + 0.5), 1) * star_step] += count
    return counts


def get_member_histogram(
    member: Member, catalogues: Iterable[Catalogue] | None = None
) -> dict[float, int]:
    """Count the public ratings of `member` by stars.

    The bin width is the smallest `star_step` of `catalogues`, or half a star if that is `None`.
    """
    if catalogues is None:
        star_step = MIN_STARS
    else:
        star_step = min((catalogue.star_step for catalogue in catalogues), default=1)
    return count_by_stars(member.reviews.public(), star_step)


def count_by_period(reviews: ReviewQuerySet) -> dict[str, int]:
    """Count the dated `reviews` by month, or by year if they span more than 24 months.

    The keys are labels such as "Jan 2020" or "2020". They are consecutive and ascending, and end
    at the latest review.
    """
    dated_reviews = reviews.exclude(written_at=None).order_by()
    month_counts = Counter[int]()
    year_counts = Counter[int]()
    for month, count in dated_reviews.values_list(TruncMonth("written_at")).annotate(Count("id")):
        month_counts[month.year * 12 + month.month - 1] += count
        year_counts[month.year] += count
    if not month_counts:
        return {}
    last_month = max(month_counts)
    if last_month - min(month_counts) >= _MAX_BINS:
        last_year = max(year_counts)
        first_year = max(min(year_counts), last_year - _MAX_BINS + 1)
        return {str(year): year_counts[year] for year in range(first_year, last_year + 1)}
    first_month = max(min(*month_counts, last_month - _MIN_MONTH_BINS + 1), _FIRST_MONTH_INDEX)
    return {
        f"{date(index // 12, index % 12 + 1, 1):%b %Y}": month_counts[index]
        for index in range(first_month, last_month + 1)
    }
