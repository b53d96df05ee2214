from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelectMultiple


class OrderedAutocomplete(forms.SelectMultiple):
    """The admin's Select2 widget, fed by any `url`. It preserves the order of the selection.

    With `allow_new_values`, the user can also enter a value that `url` does not offer.
    """

    def __init__(self, url: str, *, allow_new_values: bool = False) -> None:
        super().__init__(
            {
                "data-ajax--url": url,
                "data-ajax--delay": 150,
                "data-theme": "admin-autocomplete",
                "data-tags": "true" if allow_new_values else "false",
                "data-width": "min(36rem, 100%)",
                "class": "admin-autocomplete",
            }
        )

    @property
    def media(self) -> forms.Media:
        select2_media = AutocompleteSelectMultiple(None, admin.site).media
        return select2_media + forms.Media(js=["admin/js/autocomplete.js", "js/autocomplete.js"])

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        """Render only the selected options, in the order of `value`."""
        labels = {str(key): label for key, label in self.choices}
        options = [
            self.create_option(name, key, labels.get(key, key), selected=True, index=0)
            for key in value
        ]
        return [(None, options, 0)]
