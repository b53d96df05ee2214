"""Validation of a member's rating and review, shared by the pages and the API."""

from collections.abc import Mapping
from typing import Any
from zlib import crc32

from django import forms

from reviewsite.catalogue.models import Catalogue
from reviewsite.core.forms import MultilineCharField
from reviewsite.reviews.models import MAX_TEXT_LENGTH, MAX_TITLE_LENGTH

INVALID_STARS_MESSAGE = "Choose one of the stars shown."
CHECKSUMS_INPUT_NAME = "seen"


class RatingForm(forms.Form):
    """Accepts no stars, a step of the catalogue's scale, or the stars in `initial`."""

    stars = forms.FloatField(required=False)

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        catalogue: Catalogue,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial=dict(initial or {}))
        # Imported stars may fall between the steps, and an edit must not force them to change.
        self._allowed_stars = {None, *catalogue.star_choices, self.initial.get("stars")}

    def clean_stars(self) -> float | None:
        stars: float | None = self.cleaned_data["stars"]
        if stars not in self._allowed_stars:
            raise forms.ValidationError(INVALID_STARS_MESSAGE)
        return stars

    @property
    def selected_stars(self) -> float | None:
        """The valid submitted stars of a validated form, or the initial stars of an unbound one."""
        return self.cleaned_data.get("stars") if self.is_bound else self.initial.get("stars")


class ReviewPreviewForm(RatingForm):
    """A review in progress, in which every field may still be empty."""

    title = MultilineCharField(max_length=MAX_TITLE_LENGTH, required=False)
    text = MultilineCharField(required=False)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if len(text) > MAX_TEXT_LENGTH:
            raise forms.ValidationError(
                f"A review can have {MAX_TEXT_LENGTH:,} characters, and this one has "
                f"{len(text):,}. Your text is still here: shorten it, and post it again.",
                "max_length",
            )
        return text


class ReviewForm(ReviewPreviewForm):
    """A review to save. `initial` holds the stored review's values, if there is one.

    The page echoes `get_initial_checksums()` in the hidden input `CHECKSUMS_INPUT_NAME`. Saving
    only `get_changed_values()` then keeps a stale tab from reverting an edit made in another.
    """

    is_spoiler = forms.BooleanField(required=False)

    def clean(self) -> None:
        if not (self.errors or any(self.cleaned_data[name] for name in ("stars", "title", "text"))):
            raise forms.ValidationError("Give some stars, or write something, or both.")

    def get_initial_checksums(self) -> str:
        """Return a checksum of each field's value as first rendered, separated by spaces."""
        checksums = (_compute_checksum(self.initial.get(name)) for name in self.fields)
        return str(self.data.get(CHECKSUMS_INPUT_NAME) or " ".join(checksums))

    def get_changed_values(self) -> dict[str, Any]:
        """Return the cleaned values that differ from their submitted checksums, or have none."""
        submitted_checksums = self.data.get(CHECKSUMS_INPUT_NAME, "").split()
        checksums = dict(zip(self.fields, submitted_checksums, strict=False))
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if _compute_checksum(value) != checksums.get(name)
        }


def _compute_checksum(value: object) -> str:
    """Return the CRC-32 of `value` in hexadecimal. All falsy values have the same checksum."""
    return f"{crc32(repr(value or None).encode()):x}"
