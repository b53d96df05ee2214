from typing import Any, cast

from django import forms

from reviewsite.accounts.models import Member
from reviewsite.catalogue.models import (
    MAX_ATTRIBUTE_VALUE_LENGTH,
    MAX_ITEM_TITLE_LENGTH,
    Catalogue,
    Category,
)
from reviewsite.catalogue.services.proposals import (
    MAX_PROPOSAL_DESCRIPTION_LENGTH,
    MAX_PROPOSAL_YEAR,
    MIN_PROPOSAL_YEAR,
    submit_proposal,
)
from reviewsite.core.forms import MultilineCharField


class ProposalForm(forms.Form):
    """Proposes a missing item. It also has a field `fact-<id>` for each facet of the catalogue."""

    title = forms.CharField(max_length=MAX_ITEM_TITLE_LENGTH)
    year = forms.IntegerField(
        min_value=MIN_PROPOSAL_YEAR, max_value=MAX_PROPOSAL_YEAR, required=False
    )
    category = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    description = MultilineCharField(
        max_length=MAX_PROPOSAL_DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    compared = forms.CharField(required=False, widget=forms.HiddenInput)
    """The title whose likely duplicates the member has been shown."""

    def __init__(self, data: Any, catalogue: Catalogue, title: str) -> None:
        super().__init__(data, initial={"title": title, "compared": title})
        self._catalogue = catalogue
        category_field = cast(forms.ChoiceField, self.fields["category"])
        category_field.choices = [("", "Not sure"), *Category.get_full_names(catalogue).items()]
        self._facet_types = {
            f"fact-{facet_type.id}": facet_type
            for facet_type in catalogue.attribute_types.filter(is_facet=True)
        }
        for field_name, facet_type in self._facet_types.items():
            self.fields[field_name] = forms.CharField(
                label=facet_type.name, max_length=MAX_ATTRIBUTE_VALUE_LENGTH, required=False
            )
        self.order_fields(["title", "year", *self._facet_types])

    def submit(self, member: Member) -> None:
        """Pass the valid form to `submit_proposal`.

        Likely duplicates are allowed if the member has been shown those of this title.
        """
        data = self.cleaned_data
        submit_proposal(
            member,
            self._catalogue,
            title=data["title"],
            year=data["year"],
            description=data["description"],
            category_id=data["category"],
            attribute_values={
                facet_type.slug: data[field_name]
                for field_name, facet_type in self._facet_types.items()
            },
            allow_duplicates=data["compared"] == data["title"],
        )
