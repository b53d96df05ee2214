"""Forms that only the pages use."""

from django import forms

from recommender.filters import RecommendationFilterForm
from reviewsite.core.forms import MultilineCharField
from reviewsite.core.middleware import MAX_MEMBER_UPLOAD_MB
from reviewsite.listings.recommendations import MAX_RANKED_ITEMS
from reviewsite.reviews.models import MAX_REPORT_NOTE_LENGTH, Report


class RecommendationPageForm(RecommendationFilterForm):
    PAGE_SIZE = 24
    LAST_PAGE = MAX_RANKED_ITEMS // PAGE_SIZE

    new = forms.BooleanField(required=False, label="Only those with no reviews")
    page = forms.IntegerField(required=False, min_value=1, max_value=LAST_PAGE)


class TokenForm(forms.Form):
    name = forms.CharField(label="What will use it?", max_length=60)


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label="What is wrong with it?", choices=Report.Reason.choices, widget=forms.RadioSelect
    )
    note = MultilineCharField(
        label="Anything that would help staff",
        max_length=MAX_REPORT_NOTE_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


class UploadForm(forms.Form):
    file = forms.FileField(help_text=f"As it was downloaded, up to {MAX_MEMBER_UPLOAD_MB} MB.")
