from typing import Any, cast

from django import forms

from reviewsite.catalogue.models import MAX_CATEGORY_NAME_LENGTH, Catalogue, Category


class CategoryTargetForm(forms.Form):
    """Asks for a category of `catalogue` outside the subtree of `source`, or for none."""

    place = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)

    def __init__(
        self,
        data: Any,
        catalogue: Catalogue,
        source: Category | None = None,
        *,
        label: str = "Under",
        empty_label: str = "The top",
        required: bool = False,
        initial_target_id: int | str | None = None,
    ) -> None:
        super().__init__(data, initial={"place": initial_target_id})
        full_names = Category.get_full_names(catalogue)
        if source:
            subtree = Category.objects.get_descendants(source, include_self=True)
            for category_id in subtree.values_list("id", flat=True):
                full_names.pop(category_id, None)
        field = cast(forms.ChoiceField, self.fields["place"])
        field.choices = [("", empty_label), *full_names.items()]
        field.label = label
        field.required = required

    def clean_place(self) -> Category | None:
        category_id = self.cleaned_data["place"]
        return None if category_id is None else Category.objects.filter(id=category_id).first()

    def get_target(self) -> Category | None:
        target: Category | None = self.cleaned_data["place"]
        return target


class CategoryForm(CategoryTargetForm):
    """Asks for the name and the parent of a new category, or of `source`."""

    name = forms.CharField(
        max_length=MAX_CATEGORY_NAME_LENGTH, widget=forms.TextInput({"autofocus": True})
    )
    field_order = ["name", "place"]

    def __init__(
        self, data: Any, catalogue: Catalogue, source: Category | None = None, **kwargs: Any
    ) -> None:
        super().__init__(data, catalogue, source, **kwargs)
        if source:
            self.initial["name"] = source.name
