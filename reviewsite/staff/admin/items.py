from collections.abc import Callable, Collection
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from reviewsite.catalogue.models import Catalogue, Category, Item
from reviewsite.catalogue.querysets import ItemQuerySet
from reviewsite.catalogue.search.normalisation import make_search_key
from reviewsite.catalogue.services.items import (
    add_items_to_categories,
    remove_items_from_categories,
    set_items_published,
)
from reviewsite.catalogue.services.proposals import reject_proposals
from reviewsite.core.audit import DELETION
from reviewsite.core.exceptions import InputError
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.items import delete_items, get_shared_reviewer_ids, merge_items
from reviewsite.staff.admin.actions import confirm_and_merge, freeze_selection, staff_action
from reviewsite.staff.admin.base import StaffAdmin
from reviewsite.staff.admin.filters import State, StateFilter
from reviewsite.staff.forms.items import (
    CATEGORIES_FIELD_NAME,
    CategorySelectionForm,
    ItemForm,
    get_attribute_field_name,
)
from reviewsite.staff.shortcuts import (
    get_confirmation_data,
    get_selected_catalogue,
    log_and_notify,
    render_confirmation,
)

ATTRIBUTE_PARAMETER = "facts__attribute"
"""The query parameter that filters the changelist by an attribute's id."""
_ATTRIBUTE_LOOKUP = "item_attributes__attribute"
_MAX_LISTED_CATEGORIES = 4


def _filter_duplicates(items: ItemQuerySet) -> ItemQuerySet:
    """Filter to items that share a catalogue, a search key and any year with another item."""
    # "+ 0" makes SQLite use the index on the search key instead of the one on the catalogue.
    duplicates = Item.objects.alias(unindexed_catalogue_id=F("catalogue") + 0).filter(
        Q(year=None) | Q(year=Coalesce(OuterRef("year"), "year")),
        unindexed_catalogue_id=OuterRef("catalogue"),
        search_key=OuterRef("search_key"),
    )
    return items.filter(Exists(duplicates.exclude(id=OuterRef("id"))))


class ItemStateFilter(StateFilter):
    states = {
        "published": State("Published", ItemQuerySet.published),
        "proposed": State("Proposed", lambda items: items.filter(is_proposed=True)),
        "unpublished": State(
            "Unpublished", lambda items: items.filter(is_published=False, is_proposed=False)
        ),
        "uncategorised": State("In no category", lambda items: items.filter(categories=None)),
        "duplicates": State("Likely duplicates", _filter_duplicates),
    }


class ItemChangeList(ChangeList):
    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        """Translate `ATTRIBUTE_PARAMETER`, which is not the name of a relation, to its lookup."""
        lookups = super().get_filters_params(params)
        if ATTRIBUTE_PARAMETER in lookups:
            lookups[_ATTRIBUTE_LOOKUP] = lookups.pop(ATTRIBUTE_PARAMETER)
        return lookups


@admin.register(Item)
class ItemAdmin(StaffAdmin):
    list_display = ["title", "year", "catalogue", "category_names", "review_count", "state"]
    list_filter = ["catalogue", ItemStateFilter]
    extra_lookups = (_ATTRIBUTE_LOOKUP, "categories__path__startswith")
    search_fields = ["search_key", "=year"]
    ordering = ["search_key", "id"]
    actions = ["file", "unfile", "merge", "publish", "unpublish", "turn_down"]
    change_list_template = "staff/item_changelist.html"

    # Changelist

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ItemChangeList

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("categories")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, make_search_key(search_term))

    @admin.display(description="Categories")
    def category_names(self, item: Item) -> str:
        categories = list(item.categories.all())[:_MAX_LISTED_CATEGORIES]
        return ", ".join(category.name for category in categories)

    @admin.display
    def state(self, item: Item) -> str:
        if item.is_proposed:
            return "Proposed"
        return "" if item.is_published else "Unpublished"

    # Add and change forms

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        kwargs["form"] = ItemForm.for_catalogue(_get_form_catalogue(request, obj))
        return super().get_form(request, obj, change, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        taxonomy_fields = []
        # They are not model fields, so the admin cannot display them read-only.
        if obj is None or self.has_change_permission(request, obj):
            types = _get_form_catalogue(request, obj).attribute_types.all()
            taxonomy_fields = [
                CATEGORIES_FIELD_NAME,
                *(get_attribute_field_name(attribute_type.id) for attribute_type in types),
            ]
        return [
            "title",
            "year",
            "description",
            *taxonomy_fields,
            "picture",
            *self.get_readonly_fields(request, obj),
            ("latitude", "longitude"),
            ("imdb_id", "tmdb_id"),
            "slug",
            "is_published",
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if obj is None:
            return []
        return ["preview", "proposer"] if obj.proposed_by else ["preview"]

    def get_object_actions(self, obj: Item) -> list[str]:
        return ["turn_down"] if obj.is_proposed else []

    def view_on_site(self, item: Item) -> str | None:
        return item.get_absolute_url() if item.is_published else None

    @admin.display
    def preview(self, item: Item) -> str:
        """Show the stored picture. An invalid form has already applied its changes to `item`."""
        stored_item = Item.objects.get(id=item.id)
        if not stored_item.picture:
            return "None"
        return format_html('<img src="{}" alt="" height="180">', stored_item.cover_url)

    @admin.display(description="Proposed by")
    def proposer(self, item: Item) -> str:
        return str(item.proposed_by)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        catalogue = get_selected_catalogue(request)
        form_url = f"?catalogue={catalogue.slug}"
        return super().add_view(request, form_url, {"title": f"Add to {catalogue}"})

    def save_model(self, request: HttpRequest, obj: Item, form: Any, change: bool) -> None:
        form.save_item()

    def response_add(self, request: HttpRequest, obj: Item, post_url_continue: Any = None) -> Any:
        response = super().response_add(request, obj, post_url_continue)
        return _preserve_catalogue(request, obj, response)

    def response_change(self, request: HttpRequest, obj: Item) -> HttpResponse:
        return _preserve_catalogue(request, obj, super().response_change(request, obj))

    # Actions

    @staff_action("Add to categories")
    def file(self, request: HttpRequest, items: ItemQuerySet) -> HttpResponse | None:
        return _confirm_and_recategorise(
            request, items, add_items_to_categories, title="Add to categories", verb="Added to"
        )

    @staff_action("Take out of categories")
    def unfile(self, request: HttpRequest, items: ItemQuerySet) -> HttpResponse | None:
        return _confirm_and_recategorise(
            request,
            items,
            remove_items_from_categories,
            title="Take out of categories",
            verb="Taken out of",
        )

    @staff_action("Merge", "delete")
    def merge(self, request: HttpRequest, items: ItemQuerySet) -> HttpResponse | None:
        _require_single_catalogue(items)
        return confirm_and_merge(
            request,
            items.order_by("-is_published", "-review_count", "id"),
            merge_items,
            title="Merge items",
            get_label=_format_merge_label,
            get_notes=lambda: _build_merge_notes(items),
        )

    @staff_action("Publish, or approve")
    def publish(self, request: HttpRequest, items: ItemQuerySet) -> None:
        items = freeze_selection(items.filter(is_published=False))
        set_items_published(items, True)
        log_and_notify(request, items, "Published.")

    @staff_action("Unpublish")
    def unpublish(self, request: HttpRequest, items: ItemQuerySet) -> None:
        items = freeze_selection(items.exclude(is_published=False, is_proposed=False))
        set_items_published(items, False)
        log_and_notify(request, items, "Unpublished.")

    @staff_action("Turn down the proposal", "delete")
    def turn_down(self, request: HttpRequest, items: ItemQuerySet) -> None:
        proposals = freeze_selection(items.filter(is_proposed=True))
        log_and_notify(request, proposals, "Turned down.", DELETION)  # while the rows exist
        reject_proposals(proposals)

    # Deletion

    def count_cascade(self, request: HttpRequest, queryset: Any) -> dict[str, int]:
        review_count = Review.objects.filter(item__in=queryset).count()
        if review_count and not request.user.has_perm("reviews.delete_review"):
            raise InputError("That would delete members’ reviews. Unpublish or merge it instead.")
        return {"reviews": review_count}

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        delete_items(freeze_selection(queryset))


def _get_form_catalogue(request: HttpRequest, item: Item | None) -> Catalogue:
    return item.catalogue if item else get_selected_catalogue(request)


def _preserve_catalogue(request: HttpRequest, item: Item, response: HttpResponse) -> HttpResponse:
    """Make "Save and add another" redirect to the add form for the catalogue of `item`."""
    if "_addanother" in request.POST:
        query = {"catalogue": item.catalogue.slug}
        response["Location"] = reverse("admin:catalogue_item_add", query=query)
    return response


def _require_single_catalogue(items: ItemQuerySet) -> Catalogue:
    catalogues = list(Catalogue.objects.filter(id__in=items.values("catalogue")))
    if len(catalogues) != 1:
        raise InputError("Choose items of one catalogue.")
    return catalogues[0]


def _confirm_and_recategorise(
    request: HttpRequest,
    items: ItemQuerySet,
    service: Callable[[ItemQuerySet, Collection[int]], None],
    *,
    title: str,
    verb: str,
) -> HttpResponse | None:
    """Ask for categories. Once confirmed, call `service(items, category_ids)`."""
    form = CategorySelectionForm(get_confirmation_data(request), _require_single_catalogue(items))
    if not form.is_valid():
        notes = [f"Items chosen: {items.count():,}."]
        return render_confirmation(request, form, title=title, button="Save", notes=notes)
    category_ids = form.cleaned_data["categories"]
    service(items, category_ids)
    category_names = ", ".join(map(str, Category.objects.filter(id__in=category_ids)))
    log_and_notify(request, items.only("title", "year"), f"{verb} {category_names}.")
    return None


def _format_merge_label(item: Item) -> str:
    return f"{item}, at {item.get_absolute_url()} (reviews: {item.review_count:,})"


def _build_merge_notes(items: ItemQuerySet) -> list[str]:
    shared_reviewer_count = get_shared_reviewer_ids(items).count()
    return [
        "The one that you keep gains the others’ reviews, votes, places on lists, categories and "
        "attributes, their descriptions, and any facts that it lacks. Their addresses will lead to "
        "it. This cannot be undone.",
        f"Members who reviewed more than one of them: {shared_reviewer_count:,}. Each keeps one "
        "review, with their latest words and their latest stars. Their other words stay as an "
        "earlier version of it.",
    ]
