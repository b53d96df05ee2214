"""Form fields that autocomplete an item's categories and attribute values."""

from typing import Any

from django import forms
from django.urls import reverse

from reviewsite.catalogue.models import AttributeType, Catalogue, Category
from reviewsite.catalogue.validators import clean_attribute_values
from reviewsite.staff.widgets import OrderedAutocomplete


class CategoriesField(forms.TypedMultipleChoiceField):
    """Cleans to a list of category ids in `catalogue`."""

    def __init__(self, catalogue: Catalogue, **kwargs: Any) -> None:
        url = reverse("admin:autocomplete-categories", args=[catalogue.id])
        choices = list(Category.get_full_names(catalogue).items())
        super().__init__(coerce=int, choices=choices, widget=OrderedAutocomplete(url), **kwargs)


class AttributeValuesField(forms.Field):
    """Cleans to an ordered list of values of `attribute_type`, which need not exist yet."""

    hidden_widget = forms.MultipleHiddenInput

    def __init__(self, attribute_type: AttributeType) -> None:
        url = reverse("admin:autocomplete-values", args=[attribute_type.id])
        widget = OrderedAutocomplete(url, allow_new_values=True)
        super().__init__(label=attribute_type.name, required=False, widget=widget)
        self.attribute_type = attribute_type

    def clean(self, value: Any) -> list[str]:
        return clean_attribute_values(value or ())

    def has_changed(self, initial: Any, data: Any) -> bool:
        return list(initial or ()) != list(data or ())
