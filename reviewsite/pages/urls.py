from django.contrib.sitemaps import views as sitemap_views
from django.urls import path, re_path, register_converter
from django.urls.converters import StringConverter
from django.views.generic import TemplateView

from reviewsite.catalogue.constants import RESERVED_SLUGS
from reviewsite.pages.feeds import ItemFeed, MemberFeed
from reviewsite.pages.sitemaps import SITEMAPS
from reviewsite.pages.views import (
    account,
    browse,
    home,
    import_export,
    items,
    members,
    onboarding,
    preferences,
    proposals,
    recommendations,
    review_edit,
    reviews,
    search,
    watchlist,
)


class UnicodeSlugConverter(StringConverter):
    regex = r"[-\w]+"


class CatalogueSlugConverter(StringConverter):
    """Matches a slug, unless another part of the site uses it as its first path segment."""

    regex = rf"(?!(?:{'|'.join(RESERVED_SLUGS)})(?:/|$))[-\w]+"


register_converter(UnicodeSlugConverter, "item")
register_converter(CatalogueSlugConverter, "catalogue")

_CATALOGUE = "<catalogue:catalogue_slug>/"
_ITEM = f"{_CATALOGUE}<item:item_slug>/"
_MEMBER = "members/<id:member_id>/"
_REVIEW = "reviews/<id:review_id>/"

urlpatterns = [
    path("", home.show_home, name="home"),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("sitemap.xml", sitemap_views.index, {"sitemaps": SITEMAPS, "sitemap_url_name": "sitemap"}),
    path(
        "sitemap-<slug:section>.xml", sitemap_views.sitemap, {"sitemaps": SITEMAPS}, name="sitemap"
    ),
    re_path(r"^media/(?P<name>pictures/\w+\.jpg)$", items.serve_picture, name="picture"),
    path("search/", search.show_results, name="search"),
    path("search/suggest/", search.show_autocomplete, name="search-autocomplete"),
    path("welcome/", onboarding.select_interests, name="onboarding-interests"),
    path("welcome/rate/", onboarding.rate_items, name="onboarding-ratings"),
    path("taste/", preferences.show_preferences, name="preferences"),
    path("to-see/", watchlist.show_watchlist, name="watchlist"),
    path("settings/", account.show_settings, name="settings"),
    path("settings/theme/", account.set_theme, name="set-theme"),
    path("settings/data/", import_export.manage_uploads, name="import-export"),
    path("settings/data/<id:upload_id>/", import_export.show_upload, name="upload"),
    path("settings/data/export/", import_export.export_archive, name="export-archive"),
    path(
        "settings/data/export/letterboxd/",
        import_export.export_letterboxd_csv,
        name="export-letterboxd",
    ),
    path("settings/tokens/", account.manage_tokens, name="tokens"),
    path("settings/delete/", account.delete_account, name="delete-account"),
    path(f"for-you/{_CATALOGUE}", recommendations.show_recommendations, name="recommendations"),
    path(f"propose/{_CATALOGUE}", proposals.propose_item, name="propose-item"),
    path(_MEMBER, members.show_profile, name="member"),
    path(f"{_MEMBER}ratings/", members.show_ratings, name="member-ratings"),
    path(f"{_MEMBER}feed/", MemberFeed(), name="member-feed"),
    path(_REVIEW, reviews.show_review, name="review"),
    path(f"{_REVIEW}read/", reviews.poll_analysis, name="poll-analysis"),
    path(f"{_REVIEW}helpful/", reviews.vote_helpful, name="vote-helpful"),
    path(f"{_REVIEW}report/", reviews.submit_report, name="report-review"),
    path(_CATALOGUE, browse.browse_catalogue, name="browse"),
    path(f"{_CATALOGUE}category/<id:category_id>/", browse.browse_category, name="category"),
    path(
        f"{_CATALOGUE}<item:type_slug>/<id:attribute_id>/",
        browse.browse_attribute,
        name="attribute",
    ),
    path(_ITEM, items.show_item, name="item"),
    path(f"{_ITEM}cover.svg", items.serve_cover, name="cover"),
    path(f"{_ITEM}feed/", ItemFeed(), name="item-feed"),
    path(f"{_ITEM}opinions/", items.show_opinions, name="item-opinions"),
    path(f"{_ITEM}dismiss/", recommendations.dismiss_item, name="dismiss-item"),
    path(f"{_ITEM}to-see/", watchlist.update_watchlist, name="update-watchlist"),
    path(f"{_ITEM}rate/", review_edit.rate_item, name="rate-item"),
    path(f"{_ITEM}review/", review_edit.edit_review, name="edit-review"),
    path(f"{_ITEM}review/preview/", review_edit.show_preview, name="preview-review"),
    path(f"{_ITEM}review/delete/", review_edit.delete_review, name="delete-review"),
]
