"""Proposals: items that members submit, which stay unpublished until staff approve them."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import transaction

from reviewsite.accounts.models import Member
from reviewsite.catalogue.drafts import CategoryPath, ItemDraft
from reviewsite.catalogue.models import MAX_ITEM_TITLE_LENGTH, Attribute, Catalogue, Category, Item
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.catalogue.search.query import find_likely_duplicates
from reviewsite.catalogue.services.item_import import create_item_from_draft
from reviewsite.catalogue.services.items import set_items_published
from reviewsite.catalogue.validators import (
    ErrorCollector,
    clean_attribute_values,
    clean_text,
    validate_category_ids,
)
from reviewsite.core.exceptions import InputError

MAX_PENDING_PROPOSALS = 25
MIN_PROPOSAL_YEAR = 1
MAX_PROPOSAL_YEAR = 2200
MAX_PROPOSAL_DESCRIPTION_LENGTH = 2000


class LikelyDuplicatesError(InputError):
    """The catalogue has published `items` whose titles resemble the proposed one."""

    def __init__(self, items: list[Item]) -> None:
        super().__init__(f"It may be one of these: {'; '.join(map(str, items))}.")
        self.items = items


def submit_proposal(
    member: Member,
    catalogue: Catalogue,
    *,
    title: str,
    year: int | None = None,
    description: str = "",
    category_id: int | None = None,
    attribute_values: Mapping[str, str] | None = None,
    allow_duplicates: bool = False,
) -> None:
    """Validate a member's proposal, check it for duplicates, and pass it to `create_proposal`.

    `attribute_values` maps the slug of a facet to one value. Raise a `ValidationError` keyed by
    "title", "year", "description", "category" and "attributes"; or, unless `allow_duplicates`,
    a `LikelyDuplicatesError`.
    """
    errors = ErrorCollector()
    with errors.capture("title"):
        title = clean_text(title, MAX_ITEM_TITLE_LENGTH, required=True)
    if year is not None:
        with errors.capture("year"):
            MinValueValidator(MIN_PROPOSAL_YEAR)(year)
            MaxValueValidator(MAX_PROPOSAL_YEAR)(year)
    with errors.capture("attributes"):
        attributes = _clean_facet_values(catalogue, attribute_values or {})
    with errors.capture("category"):
        categories = [] if category_id is None else [_get_category_path(catalogue, category_id)]
    with errors.capture("description"):
        description = clean_text(description.replace("\r\n", "\n"), MAX_PROPOSAL_DESCRIPTION_LENGTH)
    errors.raise_if_any()

    if not allow_duplicates and (duplicates := find_likely_duplicates(catalogue, title)):
        raise LikelyDuplicatesError(duplicates)
    fields = {"title": title, "year": year, "description": description}
    create_proposal(member, catalogue, ItemDraft("", fields, categories, attributes))


@transaction.atomic
def create_proposal(member: Member, catalogue: Catalogue, draft: ItemDraft) -> None:
    """Save `draft` as a pending proposal, unless `member` has one with that title and year.

    Raise `InputError` if `member` already has `MAX_PENDING_PROPOSALS`.
    """
    # Lock the member's row, so that concurrent requests cannot both pass the checks below.
    Member.objects.select_for_update(no_key=True).get(id=member.id)
    pending_proposals = member.proposals.filter(is_proposed=True)
    title = draft.fields["title"]
    year = draft.fields.get("year")
    if pending_proposals.filter(catalogue=catalogue, title=title, year=year).exists():
        return
    # A proposal with a review or a watchlist entry came from an upload, and is not counted.
    pending_count = pending_proposals.filter(reviews=None, watchlist_entries=None).count()
    if pending_count >= MAX_PENDING_PROPOSALS:
        raise InputError(
            f"You have {MAX_PENDING_PROPOSALS} proposals waiting. "
            "Send more once staff have seen to those."
        )
    create_item_from_draft(
        catalogue, draft, is_published=False, is_proposed=True, proposed_by=member
    )


@transaction.atomic
def reject_proposals(items: ItemQuerySet) -> None:
    """Delete the pending proposals in `items`. One with an imported review is only unpublished."""
    _delete_unreviewed_proposals(items)
    set_items_published(items.filter(is_proposed=True), False)


@transaction.atomic
def withdraw_proposals(items: ItemQuerySet) -> None:
    """Delete the unpublished, unreviewed `items` for their proposer, including rejected ones."""
    items.filter(is_published=False, reviews=None).update(is_proposed=True)
    _delete_unreviewed_proposals(items)


def _delete_unreviewed_proposals(items: ItemQuerySet) -> None:
    """Delete the pending, unreviewed `items`, and the attributes that no other item has."""
    item_ids = list(items.filter(is_proposed=True, reviews=None).values_list("id", flat=True))
    attributes = Attribute.objects.filter(item_attributes__item__in=item_ids)
    attribute_ids = list(attributes.values_list("id", flat=True))
    Item.objects.filter(id__in=item_ids).delete()
    Attribute.objects.filter(id__in=attribute_ids, item_attributes=None).delete()


def _clean_facet_values(
    catalogue: Catalogue, attribute_values: Mapping[str, str]
) -> dict[str, list[str]]:
    facet_types = catalogue.attribute_types.filter(is_facet=True)
    facet_slugs = list(facet_types.values_list("slug", flat=True))
    if attribute_values.keys() - facet_slugs:
        raise ValidationError(f"Choose from: {', '.join(facet_slugs)}.", code="invalid")
    return {
        slug: values
        for slug in facet_slugs
        if (values := clean_attribute_values([attribute_values.get(slug, "")]))
    }


def _get_category_path(catalogue: Catalogue, category_id: int) -> CategoryPath:
    lineages = Category.get_lineages(catalogue)
    validate_category_ids([category_id], lineages)
    return tuple(category.name for category in lineages[category_id])
