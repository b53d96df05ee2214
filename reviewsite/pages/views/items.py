"""An item's page, the sentences behind its feature counts, and its images."""

from collections import defaultdict
from collections.abc import Iterable

from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import cache_control

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import Attribute, AttributeType, Item
from reviewsite.catalogue.selectors import list_item_categories
from reviewsite.listings.reviews import ItemReviewSelector
from reviewsite.pages.presenters.cards import CardLoader
from reviewsite.pages.presenters.carousels import CarouselBuilder
from reviewsite.pages.presenters.review_list import ReviewListState
from reviewsite.pages.presenters.reviews import REVIEW_PAGE_SIZE, ReviewPresenter
from reviewsite.pages.recently_viewed import record_item_view
from reviewsite.pages.selectors import list_item_attributes, list_text_review_ids
from reviewsite.pages.shortcuts import get_item_or_404, get_requested_page
from reviewsite.pages.structured_data import build_external_links, build_json_ld
from reviewsite.reviews.models import Review
from reviewsite.reviews.selectors import list_reviews_for_display
from sentiment.engine.orientation import Polarity
from sentiment.opinion_resolver import OpinionResolver
from sentiment.selectors import get_item_profile, get_mention_sentences

_OPINION_PAGE_SIZE = 30
_COVER_MAX_AGE_SECONDS = 3600
_PICTURE_MAX_AGE_SECONDS = 365 * 86_400


def show_item(request: HttpRequest, catalogue_slug: str, item_slug: str) -> HttpResponse:
    item = get_item_or_404(catalogue_slug, item_slug)
    if item.slug != item_slug:
        response: HttpResponse = redirect(item, permanent=True)
        add_never_cache_headers(response)  # a cached redirect would loop if the slug changed back
        return response
    card_loader = CardLoader(request, item)
    selector = ItemReviewSelector(item, card_loader.member)
    summary = selector.profile.summary
    member_review = _get_member_review(card_loader.member, item)
    list_state = ReviewListState.from_parameters(request.GET, selector)
    other_reviews = list_state.list_reviews(excluded_id=member_review.id if member_review else None)
    page = get_requested_page(request, other_reviews, REVIEW_PAGE_SIZE)
    attributes = list_item_attributes(item)
    context = {
        "catalogue": item.catalogue,
        "item": item,
        "card": card_loader.add_card(item),
        "categories": list_item_categories(item.id),
        "attribute_groups": _group_by_type(attributes),
        "external_links": build_external_links(item, attributes),
        "json_ld": build_json_ld(request, item, attributes),
        "member_review": member_review and ReviewPresenter(member_review, selector.resolver),
        "summary": summary,
        "list_state": list_state,
        "page": page,
        "review_presenters": [
            ReviewPresenter(
                review,
                selector.resolver,
                shared_feature_names=selector.shared_features.get(review.id, ()),
            )
            for review in page
        ],
        "carousels": CarouselBuilder(card_loader).build_for_item_page(item, summary.praised),
    }
    response = render(request, "pages/item_detail.html", context)
    record_item_view(request, response, item)
    return response


def _get_member_review(member: Member | None, item: Item) -> Review | None:
    """Return the review of `item` by `member` if it has text, even if staff have hidden it."""
    if member is None:
        return None
    reviews = list_reviews_for_display(list_text_review_ids(member.id, item.id), member)
    return next(iter(reviews), None)


def _group_by_type(attributes: Iterable[Attribute]) -> list[tuple[AttributeType, list[Attribute]]]:
    """Return (type, attributes) pairs, in the order of the types' ids."""
    groups = defaultdict(list)
    for attribute in sorted(attributes, key=lambda attribute: attribute.type_id):
        groups[attribute.type].append(attribute)
    return list(groups.items())


def show_opinions(request: HttpRequest, catalogue_slug: str, item_slug: str) -> HttpResponse:
    """Show the sentences that praise or criticise the feature named by the `feature` parameter."""
    item = get_item_or_404(catalogue_slug, item_slug)
    resolver = OpinionResolver.for_catalogue(item.catalogue)
    summary = get_item_profile(item, resolver).summary
    features_by_key = {feature.key: feature for feature in summary.praised + summary.criticised}
    feature = features_by_key.get(request.GET.get("feature", ""))
    if feature is None:
        raise Http404
    is_praise = request.GET.get("side") != "criticism"
    polarity = Polarity.POSITIVE if is_praise else Polarity.NEGATIVE
    sentences_by_review = get_mention_sentences(item, resolver, feature.key, polarity)
    page = get_requested_page(request, list(sentences_by_review), _OPINION_PAGE_SIZE)
    reviews = Review.objects.select_related("member").defer("text").in_bulk(page)
    card_loader = CardLoader(request, item)
    context = {
        "catalogue": item.catalogue,
        "item": item,
        "card": card_loader.add_card(item),
        "feature": feature,
        "is_praise": is_praise,
        "page": page,
        "quotes": [
            (reviews[review_id], sentences_by_review[review_id])
            for review_id in page
            if review_id in reviews
        ],
        "carousels": CarouselBuilder(card_loader).build_main(item.catalogue),
    }
    return render(request, "pages/item_opinions.html", context)


@cache_control(public=True, max_age=_COVER_MAX_AGE_SECONDS)
def serve_cover(request: HttpRequest, catalogue_slug: str, item_slug: str) -> HttpResponse:
    card = CardLoader(request).add_card(get_item_or_404(catalogue_slug, item_slug))
    return HttpResponse(card.cover_svg, content_type="image/svg+xml")


@cache_control(public=True, max_age=_PICTURE_MAX_AGE_SECONDS, immutable=True)
def serve_picture(request: HttpRequest, name: str) -> FileResponse:
    """Serve an uploaded picture. It is immutable, since `name` is random and never reused."""
    if not default_storage.exists(name):
        raise Http404
    return FileResponse(default_storage.open(name))
