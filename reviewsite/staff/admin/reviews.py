"""Reviews. Staff hide and restore them; only the author edits one."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import Truncator

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Item
from reviewsite.catalogue.search.normalisation import make_search_key
from reviewsite.reviews.models import Review, ReviewQuerySet, Revision
from reviewsite.reviews.services.moderation import hide_reviews, purge_reviews
from reviewsite.reviews.services.reviews import set_reviews_hidden
from reviewsite.staff.admin.actions import freeze_selection, staff_action
from reviewsite.staff.admin.base import ActionOnlyAdmin
from reviewsite.staff.admin.filters import State, StateFilter
from reviewsite.staff.admin.links import format_link
from reviewsite.staff.shortcuts import log_and_notify

_EXCERPT_LENGTH = 120
_MAX_MATCHED_ITEMS = 200


def format_excerpt(review: Review, max_length: int) -> str:
    parts = filter(None, [review.title, review.text[:max_length]])
    return Truncator(" — ".join(parts)).chars(max_length)


def log_review_action(request: HttpRequest, reviews: QuerySet[Review], message: str) -> None:
    """Call `log_and_notify`, loading in one query only what `str(review)` needs."""
    reviews = reviews.select_related("member", "item").defer("text", "item__description")
    log_and_notify(request, reviews, message)


class RevisionInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Revision
    verbose_name_plural = "Earlier words"
    readonly_fields = ["stars", "title", "text", "written_at"]
    can_delete = False
    max_num = 0


class ReviewStateFilter(StateFilter):
    states = {
        "written": State("With words", ReviewQuerySet.with_text),
        "hidden": State("Hidden", lambda reviews: reviews.filter(is_hidden=True)),
    }


@admin.register(Review)
class ReviewAdmin(ActionOnlyAdmin):
    list_display = ["id", "item", "member", "stars", "words", "written_at", "state"]
    list_filter = [ReviewStateFilter]
    list_select_related = ()
    extra_lookups = ("member",)
    sortable_by = ["id"]
    search_fields = ["text"]
    search_help_text = "Words in a review, an item’s title, or a member’s whole name."
    fields = readonly_fields = (
        "subject",
        "author",
        "stars",
        "title",
        "text",
        "written_at",
        "is_hidden",
    )
    inlines = [RevisionInline]
    actions = ["hide", "restore"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # With `select_related`, the planner would join every review before applying the limit.
        return super().get_queryset(request).prefetch_related("item", "member")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        if not search_term:
            return queryset, False
        item_ids: list[int] = []
        if search_key := make_search_key(search_term):
            items = Item.objects.filter(search_key__contains=search_key)
            item_ids += items.values_list("id", flat=True)[:_MAX_MATCHED_ITEMS]
        members = list(Member.objects.all().with_name(search_term))
        by_item_or_author = queryset.filter(Q(item__in=item_ids) | Q(member__in=members))
        return by_item_or_author | queryset.matching(search_term), False

    def view_on_site(self, review: Review) -> str | None:
        is_public = review.item.is_published and not review.is_hidden
        return review.get_absolute_url() if is_public else None

    def get_object_actions(self, obj: Review) -> list[str]:
        return ["restore" if obj.is_hidden else "hide"]

    @admin.display
    def words(self, review: Review) -> str:
        return format_excerpt(review, _EXCERPT_LENGTH)

    @admin.display
    def state(self, review: Review) -> str:
        return "Hidden" if review.is_hidden else ""

    @admin.display
    def subject(self, review: Review) -> str:
        return format_link(review.item.get_absolute_url(), review.item)

    @admin.display
    def author(self, review: Review) -> str:
        url = reverse("admin:accounts_member_change", args=[review.member_id])
        return format_link(url, review.member)

    @staff_action("Hide")
    def hide(self, request: HttpRequest, reviews: ReviewQuerySet) -> None:
        reviews = freeze_selection(reviews.not_hidden())
        hide_reviews(reviews)
        log_review_action(request, reviews, "Hidden.")

    @staff_action("Restore")
    def restore(self, request: HttpRequest, reviews: ReviewQuerySet) -> None:
        reviews = freeze_selection(reviews.filter(is_hidden=True))
        set_reviews_hidden(reviews, False)
        log_review_action(request, reviews, "Restored.")

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Review]) -> None:
        purge_reviews(freeze_selection(queryset))
