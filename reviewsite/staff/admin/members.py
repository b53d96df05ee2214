"""Members. A moderator can run actions on members who are not staff, but cannot edit anyone."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from reviewsite.accounts.auth import get_member
from reviewsite.accounts.models import Member
from reviewsite.accounts.services import activate_members, suspend_members
from reviewsite.core.exceptions import InputError
from reviewsite.reviews.models import Review
from reviewsite.reviews.services.account_deletion import delete_member
from reviewsite.reviews.services.moderation import suspend_and_hide_member
from reviewsite.staff.admin.actions import freeze_selection, staff_action
from reviewsite.staff.admin.base import StaffAdmin
from reviewsite.staff.admin.filters import State, StateFilter
from reviewsite.staff.admin.links import format_count_link
from reviewsite.staff.shortcuts import (
    get_confirmation_data,
    log_and_notify,
    render_admin_page,
    render_confirmation,
)
lazy from reviewsite.accounts.password_reset import build_reset_path

_IS_SUSPENDED = Q(is_active=False, is_awaiting_approval=False)
_STATUS_FIELDS = ("state", "review_count", "date_joined", "last_login")


class MemberStateFilter(StateFilter):
    states = {
        "waiting": State(
            "Waiting for approval", lambda members: members.filter(is_awaiting_approval=True)
        ),
        "suspended": State("Suspended", lambda members: members.filter(_IS_SUSPENDED)),
        "staff": State("Staff", lambda members: members.filter(is_staff=True)),
    }


@admin.register(Member)
class MemberAdmin(StaffAdmin, UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "origin", "state", "date_joined"]
    list_filter = [MemberStateFilter, "origin"]
    search_fields = ["username"]
    ordering = ["-id"]
    filter_horizontal = ()
    actions = ["let_in", "reset_link", "suspend", "hide_all"]

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.moderate_member")

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        # Pages display an imported member as "Member <source id>".
        return super().get_search_results(request, queryset, search_term.removeprefix("Member "))

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        basic_fields = ["username", *_STATUS_FIELDS]
        if obj.source or not self.has_change_permission(request, obj):
            return [(None, {"fields": basic_fields})]
        permissions_fieldset = {
            "fields": ["groups", "is_superuser"],
            "description": "Either one lets the member into the admin.",
        }
        return [
            (None, {"fields": [*basic_fields, "email", "password"]}),
            ("Rights", permissions_fieldset),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        if obj is None:
            return []
        fields = [*_STATUS_FIELDS, "email"]  # only the member changes their email address
        return [*fields, "username"] if obj.source else fields

    def formfield_for_manytomany(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        return db_field.formfield(widget=forms.CheckboxSelectMultiple, help_text="")

    def view_on_site(self, member: Member) -> str | None:
        return member.get_absolute_url() if member.is_active else None

    def get_object_actions(self, obj: Member) -> list[str]:
        if not obj.is_active:
            return ["let_in", "suspend" if obj.is_awaiting_approval else "hide_all"]
        return ["hide_all"] if obj.source else ["reset_link", "suspend", "hide_all"]

    @admin.display
    def state(self, member: Member) -> str:
        if not member.is_active:
            return "Waiting for approval" if member.is_awaiting_approval else "Suspended"
        if member.is_superuser:
            return "Owner"
        return "Staff" if member.is_staff else "Member"

    @admin.display(description="Ratings and reviews")
    def review_count(self, member: Member) -> str:
        return format_count_link(Review, {"member": member.id}, member.reviews.count())

    @staff_action("Approve, or end the suspension", "moderate")
    def let_in(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        _check_can_moderate(request, members)
        members = freeze_selection(members.filter(is_active=False))
        activate_members(members)
        log_and_notify(request, members, "Let in.")

    @staff_action("Suspend", "moderate")
    def suspend(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        _check_can_moderate(request, members)
        members = freeze_selection(members.exclude(_IS_SUSPENDED))
        suspend_members(members)
        log_and_notify(request, members, "Suspended, and signed out.")

    @staff_action("Hide all that they posted", "moderate")
    def hide_all(self, request: HttpRequest, members: QuerySet[Member]) -> HttpResponse | None:
        _check_can_moderate(request, members)
        form = forms.Form(get_confirmation_data(request))
        if not form.is_valid():
            review_count = Review.objects.filter(member__in=members).count()
            notes = [
                f"Members: {members.count():,}. Their ratings and reviews: {review_count:,}.",
                "They are suspended, and those are hidden. You can undo both later.",
                "Their helpful votes and waiting proposals are deleted, and the models retrained.",
            ]
            return render_confirmation(
                request, form, title="Hide all that they posted", button="Hide it all", notes=notes
            )
        for member in members:
            suspend_and_hide_member(member)
        log_and_notify(request, members, "Suspended, and all that they posted hidden.")
        return None

    @staff_action("Issue a password-reset link", "moderate")
    def reset_link(self, request: HttpRequest, members: QuerySet[Member]) -> HttpResponse:
        _check_can_moderate(request, members)
        if members.count() != 1:
            raise InputError("Choose one member.")
        member = members.get()
        context = {"link": request.build_absolute_uri(build_reset_path(member))}
        log_and_notify(request, [member], "Issued a password-reset link.")
        return render_admin_page(
            request, "staff/reset_link.html", f"A reset link for {member}", context
        )

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        """Derive `is_staff` from the member's rights, and write only the edited columns."""
        if "is_superuser" in form.changed_data and obj == request.user:
            raise InputError("Another owner has to take away your own rights.")
        obj.is_staff = obj.is_superuser or bool(form.cleaned_data.get("groups"))
        changed_columns = [name for name in form.changed_data if name != "groups"]
        obj.save(update_fields=[*changed_columns, "is_staff"] if change else None)

    def count_cascade(self, request: HttpRequest, queryset: Any) -> dict[str, int]:
        _check_can_moderate(request, queryset)
        return {"ratings and reviews": Review.objects.filter(member__in=queryset).count()}

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Member]) -> None:
        for member in queryset:
            delete_member(member)


def _check_can_moderate(request: HttpRequest, members: QuerySet[Member]) -> None:
    """Raise `InputError` if `members` includes the user or, unless a superuser, any staff."""
    actor = get_member(request)
    if members.filter(id=actor.id).exists():
        raise InputError("That cannot be done to your own account here.")
    if not actor.is_superuser and members.filter(Q(is_staff=True) | Q(is_superuser=True)).exists():
        raise InputError("Only an owner can do that to staff.")
