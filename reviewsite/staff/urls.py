"""The admin's custom views, under /admin/. `StaffSite.get_urls` wraps each in `admin_view`."""

from django.urls import path

from reviewsite.staff.views import (
    autocomplete,
    categories,
    comparison,
    imports,
    lexicon,
    recommendations,
    training,
)

urlpatterns = [
    path("categories/", categories.show_tree, name="categories"),
    path("categories/add/", categories.add_category, name="add-category"),
    path("categories/<id:category_id>/", categories.change_category, name="change-category"),
    path("categories/<id:category_id>/move/", categories.move_category, name="move-category"),
    path("categories/<id:category_id>/merge/", categories.merge_category, name="merge-category"),
    path("categories/<id:category_id>/delete/", categories.delete_category, name="delete-category"),
    path(
        "find/categories/<id:catalogue_id>/",
        autocomplete.complete_categories,
        name="autocomplete-categories",
    ),
    path("find/values/<id:type_id>/", autocomplete.complete_values, name="autocomplete-values"),
    path("imports/", imports.list_imports, name="imports"),
    path("imports/<id:upload_id>/", imports.show_import, name="import"),
    path("inside/dictionary/", lexicon.show_dictionary, name="dictionary"),
    path("inside/features/", lexicon.list_features, name="features"),
    path("inside/rules/", recommendations.show_rules, name="rules"),
    path("inside/suggestions/", recommendations.show_member_recommendations, name="suggestions"),
    path("models/", training.show_training_status, name="models"),
    path("models/choose/<job>/", training.select_model, name="choose-model"),
    path("models/train/", training.request_training, name="train"),
    path("models/back/", training.roll_back_models, name="go-back"),
    path("compare/", comparison.show_comparison, name="compare"),
    path("compare/start/", comparison.start_comparison, name="start-comparison"),
    path("compare/figures.csv", comparison.download_comparison, name="comparison-csv"),
]
