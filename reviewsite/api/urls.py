from django.urls import include, path, re_path, register_converter
from django.urls.converters import IntConverter
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from reviewsite.api.views import (
    analysis,
    auth,
    errors,
    items,
    me,
    members,
    recommendations,
    reviews,
    taxonomy,
)


class BigIntConverter(IntConverter):
    """Matches only integers that fit a 64-bit column, so that a larger one is a 404."""

    regex = "[0-9]{1,18}"


register_converter(BigIntConverter, "bigint")

v1_urlpatterns = [
    path("catalogues/", taxonomy.CatalogueListView.as_view()),
    path("categories/", taxonomy.CategoryListView.as_view()),
    path("categories/<bigint:id>/", taxonomy.CategoryDetailView.as_view()),
    path("attribute-types/", taxonomy.AttributeTypeListView.as_view()),
    path("attribute-types/<bigint:id>/", taxonomy.AttributeTypeDetailView.as_view()),
    path("attributes/", taxonomy.AttributeListView.as_view()),
    path("attributes/<bigint:id>/", taxonomy.AttributeDetailView.as_view()),
    path("items/", items.ItemListView.as_view()),
    path("items/facets/", items.FacetView.as_view()),
    path("items/<bigint:id>/", items.ItemDetailView.as_view()),
    path("items/<bigint:id>/opinions/", analysis.FeatureSummaryView.as_view()),
    path("items/<bigint:id>/opinions/sentences/", analysis.MentionListView.as_view()),
    path("items/<bigint:id>/similar/", recommendations.SimilarItemListView.as_view()),
    path("reviews/", reviews.ReviewListView.as_view()),
    path("reviews/<bigint:id>/", reviews.ReviewDetailView.as_view()),
    path("reviews/<bigint:id>/revisions/", reviews.RevisionListView.as_view()),
    path("reviews/<bigint:id>/vote/", reviews.VoteView.as_view()),
    path("reviews/<bigint:id>/report/", reviews.ReportView.as_view()),
    path("recommendations/", recommendations.RecommendationListView.as_view()),
    path("predictions/", recommendations.PredictionListView.as_view()),
    path("analyse/", analysis.TextAnalysisView.as_view()),
    path("members/", members.MemberListView.as_view()),
    path("members/<bigint:id>/", members.MemberDetailView.as_view()),
    path("me/to-see/", me.WatchlistView.as_view()),
    path("me/to-see/<bigint:id>/", me.WatchlistEntryView.as_view()),
    path("me/not-interested/", me.DismissalListView.as_view()),
    path("me/not-interested/<bigint:id>/", me.DismissalView.as_view()),
    path("me/interests/", me.InterestsView.as_view()),
    path("me/taste/", me.PreferencesView.as_view()),
    path("me/taste/suggestions/", recommendations.PraiseRecommendationListView.as_view()),
    path("me/starters/", recommendations.OnboardingItemListView.as_view()),
    path("me/proposals/", me.ProposalListView.as_view()),
    path("me/tokens/", auth.TokenListView.as_view()),
    path("me/tokens/<bigint:id>/", auth.TokenDetailView.as_view()),
    path("me/delete/", auth.AccountDeletionView.as_view()),
    path("session/", auth.SessionView.as_view()),
]

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api-schema"), name="api-docs"),
    path("v1/", include([*v1_urlpatterns, re_path("", errors.handle_not_found)])),
]
