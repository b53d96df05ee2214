from django import forms

from reviewsite.catalogue.services.attributes import normalise_type_slug
from reviewsite.catalogue.validators import validate_unique_value


class AttributeTypeForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_slug(self) -> str:
        return normalise_type_slug(self.cleaned_data["slug"])


class AttributeForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_value(self) -> str:
        value: str = self.cleaned_data["value"]
        validate_unique_value(self.instance, value)
        return value
