from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import Model, QuerySet


class MergeForm[M: Model](forms.Form):
    """Asks which row of `queryset` the others are merged into. The default is the first."""

    kept: Any = forms.ModelChoiceField(
        None, label="Keep", widget=forms.RadioSelect, empty_label=None
    )

    def __init__(self, data: Any, queryset: QuerySet[M], get_label: Callable[[M], str]) -> None:
        super().__init__(data, initial={"kept": queryset[0]})
        field: Any = self.fields["kept"]
        field.queryset = queryset
        field.label_from_instance = get_label

    def get_target(self) -> M:
        target: M = self.cleaned_data["kept"]
        return target
