from django.contrib.auth.forms import UserCreationForm

from reviewsite.accounts.models import Member


class FirstStaffForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Member
        fields = ["username"]
