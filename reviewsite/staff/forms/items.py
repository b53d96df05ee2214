from typing import Any, ClassVar, cast

from django import forms
from django.core.files.uploadedfile import UploadedFile

from reviewsite.catalogue.images import prepare_picture
from reviewsite.catalogue.models import MAX_ITEM_SLUG_LENGTH, Catalogue, Item
from reviewsite.catalogue.services.items import ItemFields, save_item
from reviewsite.catalogue.validators import validate_unique_slug
from reviewsite.core.exceptions import InputError
from reviewsite.staff.forms.fields import AttributeValuesField, CategoriesField

CATEGORIES_FIELD_NAME = "filed"


def get_attribute_field_name(attribute_type_id: int) -> str:
    return f"fact_{attribute_type_id}"


class ItemForm(forms.ModelForm):  # type: ignore[type-arg]
    """The admin's form for an item. Its fields depend on the catalogue: see `for_catalogue`."""

    catalogue: ClassVar[Catalogue]

    slug = forms.SlugField(
        max_length=MAX_ITEM_SLUG_LENGTH,
        allow_unicode=True,
        required=False,
        help_text="The end of its address. It is made for a new item, and an old one redirects.",
    )

    class Meta:
        field_classes = {"picture": forms.FileField}  # `clean_picture` validates the image
        widgets = {"description": forms.Textarea({"rows": 4})}

    @classmethod
    def for_catalogue(cls, catalogue: Catalogue) -> type[ItemForm]:
        """Return a subclass with a field for the categories, and one for each attribute type."""
        namespace: dict[str, Any] = {
            get_attribute_field_name(attribute_type.id): AttributeValuesField(attribute_type)
            for attribute_type in catalogue.attribute_types.all()
        }
        namespace[CATEGORIES_FIELD_NAME] = CategoriesField(
            catalogue, label="Categories", required=False
        )
        namespace["catalogue"] = catalogue
        return type(cls.__name__, (cls,), namespace)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        item: Item = self.instance
        item.catalogue = self.catalogue
        if item.id is None:
            return
        # `changed_data` then compares with what the page showed, not with the current row, so a
        # stale page does not revert concurrent edits to other fields.
        for name, field in self.fields.items():
            field.show_hidden_initial = name != "picture"
        self.initial[CATEGORIES_FIELD_NAME] = list(item.categories.values_list("id", flat=True))
        for type_id, value in item.item_attributes.values_list(
            "attribute__type", "attribute__value"
        ):
            self.initial.setdefault(get_attribute_field_name(type_id), []).append(value)

    def clean_picture(self) -> Any:
        picture = self.cleaned_data["picture"]
        if not isinstance(picture, UploadedFile):  # unchanged, or cleared
            return picture
        try:
            return prepare_picture(picture)
        except InputError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_slug(self) -> str:
        slug: str = self.cleaned_data["slug"]
        validate_unique_slug(self.instance, slug)
        return slug or self.instance.slug

    def save_item(self) -> None:
        """Pass the fields that the user edited to the `save_item` service."""
        fields = {}
        category_ids = None
        attribute_values = {}
        for name in self.changed_data:
            field = self.fields[name]
            if isinstance(field, CategoriesField):
                category_ids = self.cleaned_data[name]
            elif isinstance(field, AttributeValuesField):
                attribute_values[field.attribute_type.slug] = self.cleaned_data[name]
            else:
                fields[name] = getattr(self.instance, name)
        save_item(
            self.instance,
            cast(ItemFields, fields),
            category_ids=category_ids,
            attribute_values=attribute_values,
        )


class CategorySelectionForm(forms.Form):
    """Asks for the categories of a bulk action on items."""

    def __init__(self, data: Any, catalogue: Catalogue) -> None:
        super().__init__(data)
        self.fields["categories"] = CategoriesField(catalogue)
