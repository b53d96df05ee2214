"""Validation of the filters that restrict a recommendation request's candidates."""

from collections.abc import Mapping
from typing import Any, Self, cast

from django import forms

from reviewsite.catalogue.constants import CITY_TYPE_SLUG
from reviewsite.catalogue.models import Attribute, Catalogue, Category, Item
from reviewsite.catalogue.querysets import ItemQuerySet

_MAX_CITY_CHOICES = 500


class RecommendationFilterForm(forms.Form):
    """Filters by category id, by city name, and by distance from the item with slug `near`."""

    category = forms.TypedChoiceField(coerce=int, required=False)
    city = forms.ChoiceField(required=False)
    near = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any], catalogue: Catalogue) -> None:
        super().__init__(data)
        self._catalogue = catalogue
        self._cities = Attribute.objects.filter(
            type__catalogue=catalogue, type__slug=CITY_TYPE_SLUG
        )
        city_choices = list(
            self._cities.filter(item_attributes__item__is_published=True)
            .distinct()
            .order_by("value")
            .values_list("value", "value")[:_MAX_CITY_CHOICES]
        )
        category_choices = Category.get_full_names(catalogue).items()
        self.has_cities = bool(city_choices)
        cast(forms.ChoiceField, self.fields["category"]).choices = [("", "Any"), *category_choices]
        cast(forms.ChoiceField, self.fields["city"]).choices = [("", "Anywhere"), *city_choices]

    @classmethod
    def from_values(
        cls,
        catalogue: Catalogue,
        *,
        category_id: int | None = None,
        city: str | None = None,
        near: Item | None = None,
    ) -> Self:
        """Return a form bound to values that have already been parsed."""
        data = {"category": category_id, "city": city, "near": near.slug if near else None}
        return cls(data, catalogue)

    def clean_near(self) -> Item | None:
        slug = self.cleaned_data["near"]
        if not slug:
            return None
        if item := self._catalogue.items.published().filter(slug=slug).first():
            return item
        raise forms.ValidationError("There is no such place to be near.")

    def get_candidates(self) -> ItemQuerySet | None:
        """Return the items that pass a valid form's filters, or None if no filter is set."""
        category_id = self.cleaned_data["category"]
        city = self.cleaned_data["city"]
        origin = self.cleaned_data["near"]
        if not (category_id or city or origin):
            return None
        items = self._catalogue.items.all()
        if category_id:
            items = items.in_categories(Category.objects.filter(id=category_id))
        if city:
            items = items.filter(item_attributes__attribute__in=self._cities.filter(value=city))
        if origin:
            items = items.near(origin).exclude(id=origin.id)
        return items
