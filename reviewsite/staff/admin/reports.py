"""The moderation queue."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string

from reviewsite.reviews.models import Report, Review
from reviewsite.reviews.services.moderation import hide_reviews, settle_reports
from reviewsite.staff.admin.actions import freeze_selection, staff_action
from reviewsite.staff.admin.base import ActionOnlyAdmin
from reviewsite.staff.admin.filters import State, StateFilter
from reviewsite.staff.admin.reviews import format_excerpt, log_review_action
from reviewsite.staff.shortcuts import log_and_notify

_EXCERPT_LENGTH = 500


class ReportStateFilter(StateFilter):
    """Defaults to the open reports, and has no "All" choice."""

    states = {
        "open": State("Open", lambda reports: reports.filter(is_settled=False)),
        "settled": State("Settled", lambda reports: reports.filter(is_settled=True)),
    }

    def value(self) -> str:
        return super().value() or "open"

    def choices(self, changelist: Any) -> Any:
        _all_choice, *state_choices = super().choices(changelist)
        return state_choices


@admin.register(Report)
class ReportAdmin(ActionOnlyAdmin):
    list_display = ["reported", "complaint", "decision"]
    list_display_links = None
    list_filter = [ReportStateFilter, "reason"]
    list_select_related = ["review__member", "review__item", "member"]
    ordering = ["id"]
    actions = ["hide", "dismiss"]
    change_list_template = "staff/report_changelist.html"

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["reviews.change_review", "reviews.change_report"])

    @admin.display(description="Review")
    def reported(self, report: Report) -> str:
        context = {
            "review": report.review,
            "excerpt": format_excerpt(report.review, _EXCERPT_LENGTH),
        }
        return render_to_string("staff/report_cells.html#review", context)

    @admin.display
    def complaint(self, report: Report) -> str:
        return render_to_string("staff/report_cells.html#complaint", {"report": report})

    @admin.display
    def decision(self, report: Report) -> str:
        return render_to_string("staff/report_cells.html#decision", {"report": report})

    @staff_action("Hide the reviews", "hide")
    def hide(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        reviews = freeze_selection(Review.objects.filter(id__in=reports.values("review")))
        hide_reviews(reviews)
        log_review_action(request, reviews, "Hidden, after a report.")

    @staff_action("Leave the reviews up")
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        """Settle every open report of the same reviews, selected or not."""
        open_reports = Report.objects.filter(review__in=reports.values("review"), is_settled=False)
        reports = freeze_selection(open_reports)
        settle_reports(reports)
        log_and_notify(request, reports, "Dismissed.")
