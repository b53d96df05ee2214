"""The endpoints of `OrderedAutocomplete`, in Select2's JSON format."""

from django.contrib.auth.decorators import permission_required
from django.db.models.functions import Length
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404

from reviewsite.catalogue.models import Attribute, Catalogue, Category
from reviewsite.catalogue.search.normalisation import make_search_key
from reviewsite.catalogue.selectors import filter_attributes_by_prefix

_MAX_CATEGORY_RESULTS = 300
_MAX_VALUE_RESULTS = 30


@permission_required("catalogue.view_category", raise_exception=True)
def complete_categories(request: HttpRequest, catalogue_id: int) -> JsonResponse:
    full_names = Category.get_full_names(get_object_or_404(Catalogue, id=catalogue_id))
    search_key = make_search_key(request.GET.get("term", ""))
    results = [
        {"id": category_id, "text": full_name}
        for category_id, full_name in full_names.items()
        if search_key in make_search_key(full_name)
    ]
    return JsonResponse({"results": results[:_MAX_CATEGORY_RESULTS]})


@permission_required("catalogue.view_attribute", raise_exception=True)
def complete_values(request: HttpRequest, type_id: int) -> JsonResponse:
    attributes = filter_attributes_by_prefix(
        Attribute.objects.filter(type=type_id), request.GET.get("term", "")
    )
    values = attributes.order_by(Length("value"), "value").values_list("value", flat=True)
    results = [{"id": value, "text": value} for value in values[:_MAX_VALUE_RESULTS]]
    return JsonResponse({"results": results})
