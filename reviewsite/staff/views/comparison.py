"""The "Compare models" page: requesting a comparison, and showing or downloading its result."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from recommender.descriptions import get_model_description
from recommender.engine.registry import DEFAULT_MODEL_NAME
from recommender.evaluation.reports import LEGEND, format_mean, format_significance, write_csv
from recommender.evaluation.results import LOWER_IS_BETTER, Outcome, ResultTable
from recommender.model_types import MODEL_TYPES_BY_JOB
from recommender.models import Comparison
from recommender.selectors import get_selected_models
from recommender.services.comparison import request_comparison
from reviewsite.catalogue.models import Catalogue
from reviewsite.snapshots.selections import SelectedModel
from reviewsite.staff.shortcuts import get_selected_catalogue, log_and_notify, render_admin_page
from reviewsite.staff.views.training import MANAGE_MODELS_PERMISSION, VIEW_MODELS_PERMISSION


class MetricHeader(NamedTuple):
    name: str
    is_lower_better: bool


class MetricCell(NamedTuple):
    mean: str
    significance: str


@dataclass(frozen=True, kw_only=True)
class ModelRow:
    model: str
    description: str | None
    outcome: Outcome
    """On the table's first metric, which `bar_percent` also shows."""
    bar_percent: int
    cells: list[MetricCell]

    @property
    def is_best_or_tied(self) -> bool:
        return self.outcome in (Outcome.BEST, Outcome.TIED)


@dataclass(frozen=True)
class JobComparison:
    """Presents the result table of one job, which is the table's `key`."""

    table: ResultTable
    selected_model: SelectedModel | None

    @property
    def selected_label(self) -> str:
        return self.selected_model.label if self.selected_model else DEFAULT_MODEL_NAME

    @property
    def is_selectable(self) -> bool:
        return self.table.key in MODEL_TYPES_BY_JOB

    @property
    def headers(self) -> list[MetricHeader]:
        return [MetricHeader(metric, metric in LOWER_IS_BETTER) for metric in self.table.metrics]

    @property
    def best_models(self) -> list[str]:
        return [row.model for row in self.rows if row.outcome is Outcome.BEST]

    @property
    def tied_models(self) -> list[str]:
        return [row.model for row in self.rows if row.outcome is Outcome.TIED]

    @cached_property
    def rows(self) -> list[ModelRow]:
        table = self.table
        primary_summaries = table.filter_summaries(metric=table.metrics[0])
        max_mean = max(summary.mean or 0 for summary in primary_summaries) or 1
        return [
            ModelRow(
                model=primary.model,
                description=get_model_description(table.key, primary.model),
                outcome=primary.outcome,
                bar_percent=round(100 * (primary.mean or 0) / max_mean),
                cells=[
                    MetricCell(format_mean(summary), format_significance(summary))
                    for summary in table.filter_summaries(model=primary.model)
                ],
            )
            for primary in primary_summaries
        ]


@permission_required(VIEW_MODELS_PERMISSION, raise_exception=True)
def show_comparison(request: HttpRequest) -> HttpResponse:
    catalogue = get_selected_catalogue(request)
    comparison = _get_comparison(catalogue)
    selected_models = get_selected_models(catalogue)
    tables = map(ResultTable.from_json, comparison.tables)
    context = {
        "catalogue": catalogue,
        "comparison": comparison,
        "jobs": [JobComparison(table, selected_models.get(table.key)) for table in tables],
        "legend": LEGEND,
    }
    return render_admin_page(request, "staff/training/comparison.html", "Compare models", context)


@permission_required(MANAGE_MODELS_PERMISSION, raise_exception=True)
@require_POST
def start_comparison(request: HttpRequest) -> HttpResponse:
    catalogue = get_selected_catalogue(request)
    request_comparison(catalogue)
    log_and_notify(request, [catalogue], "Asked for a comparison of the models.")
    return redirect(reverse("admin:compare", query={"catalogue": catalogue.slug}))


@permission_required(VIEW_MODELS_PERMISSION, raise_exception=True)
def download_comparison(request: HttpRequest) -> HttpResponse:
    catalogue = get_selected_catalogue(request)
    response = HttpResponse(
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="compare-{catalogue.slug}.csv"'},
    )
    write_csv(map(ResultTable.from_json, _get_comparison(catalogue).tables), response)
    return response


def _get_comparison(catalogue: Catalogue) -> Comparison:
    """Return an unsaved, empty comparison if none was ever requested."""
    return Comparison.objects.filter(catalogue=catalogue).first() or Comparison()
