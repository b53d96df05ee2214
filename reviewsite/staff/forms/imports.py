from django import forms

from reviewsite.core.middleware import MAX_STAFF_UPLOAD_MB


class DatasetUploadForm(forms.Form):
    """The options of `import_data`. It adds "scale" to `cleaned_data`: both bounds, or `None`."""

    file = forms.FileField(
        help_text=(
            f"items.csv, reviews.csv, or a zip of them or MovieLens: {MAX_STAFF_UPLOAD_MB} MB."
        )
    )
    source = forms.CharField(
        required=False,
        max_length=30,
        help_text="Optional, as --source: a name that keeps this data set’s ids apart.",
    )
    lowest = forms.FloatField(label="Lowest rating", required=False)
    highest = forms.FloatField(
        label="Highest rating",
        required=False,
        help_text="Optional, as --scale: the file’s own scale.",
    )

    def clean(self) -> None:
        lowest = self.cleaned_data.get("lowest")
        highest = self.cleaned_data.get("highest")
        if (lowest is None) != (highest is None):
            raise forms.ValidationError("Give both ends of the scale, or neither.")
        self.cleaned_data["scale"] = None if lowest is None else (lowest, highest)
