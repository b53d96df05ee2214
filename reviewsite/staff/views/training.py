"""The "Models and workers" page, and its actions: select a model, train, and roll back."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.contrib.auth.decorators import permission_required
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from recommender.descriptions import JOB_TITLES, get_model_description
from recommender.engine.registry import DEFAULT_MODEL_NAME
from recommender.model_types import MODEL_TYPES_BY_JOB, PREDICTOR, RANKER
from recommender.models import TrainingState
from recommender.selectors import get_selected_models
from recommender.services import model_management
from recommender.services.validation import MIN_TEST_CASES, ValidationResult
from reviewsite.catalogue.models import Catalogue
from reviewsite.core.exceptions import capture_form_errors
from reviewsite.core.queue.heartbeat import WORKER_LABELS, get_worker_status
from reviewsite.reviews.models import Review
from reviewsite.snapshots.selections import SelectedModel
from reviewsite.snapshots.selectors import get_active_run, get_last_successful_run
from reviewsite.staff.forms.model_options import ModelOptionsForm
from reviewsite.staff.shortcuts import (
    get_confirmation_data,
    get_selected_catalogue,
    log_and_notify,
    render_admin_page,
)
from sentiment.inference import ANALYSIS_JOB

VIEW_MODELS_PERMISSION = "snapshots.view_snapshot"
MANAGE_MODELS_PERMISSION = "recommender.change_modelselection"

_METRIC_LABELS = {
    RANKER.job: "NDCG@10: higher is better",
    PREDICTOR.job: "RMSE in stars: lower is better",
    ANALYSIS_JOB: "RMSE in stars: lower is better",
}
_TEST_CASE_LABELS = {
    RANKER.job: "members’ hidden likes",
    PREDICTOR.job: "hidden ratings",
    ANALYSIS_JOB: "hidden reviews",
}


@dataclass(frozen=True, kw_only=True)
class JobStatus:
    job: str
    title: str
    serving_name: str | None
    """None if neither the selected model nor the default is trained."""
    selected_model: SelectedModel | None
    is_selectable: bool
    validation: ValidationResult | None
    metric_label: str
    test_case_label: str


@permission_required(VIEW_MODELS_PERMISSION, raise_exception=True)
def show_training_status(request: HttpRequest) -> HttpResponse:
    catalogue = get_selected_catalogue(request)
    state = TrainingState.get_or_default(catalogue)
    pending_reviews = Review.objects.pending()
    context = {
        "catalogue": catalogue,
        "state": state,
        "failures": catalogue.stage_failures.all(),
        "active_run": get_active_run(catalogue),
        "last_run": get_last_successful_run(catalogue),
        "rollback_target": model_management.get_rollback_target(catalogue),
        "job_statuses": list(_get_job_statuses(catalogue, state)),
        "min_test_cases": MIN_TEST_CASES,
        "worker_statuses": list(map(get_worker_status, WORKER_LABELS)),
        "backlog": pending_reviews.aggregate(count=Count("id"), since=Min("pending_since")),
    }
    return render_admin_page(request, "staff/training/status.html", "Models and workers", context)


@permission_required(MANAGE_MODELS_PERMISSION, raise_exception=True)
def select_model(request: HttpRequest, job: str) -> HttpResponse:
    """The query parameter `model` chooses whose options the form shows."""
    if (model_type := MODEL_TYPES_BY_JOB.get(job)) is None:
        raise Http404
    catalogue = get_selected_catalogue(request)
    current = get_selected_models(catalogue).get(job, SelectedModel(job, DEFAULT_MODEL_NAME))
    model_name = request.GET.get("model") or current.name
    saved_options = current.options if model_name == current.name else ""
    spec = model_type.get_spec(model_name)
    form = ModelOptionsForm(get_confirmation_data(request), spec, saved_options)
    if form.is_valid():
        with capture_form_errors(form):
            selected = SelectedModel(job, model_name, form.format_options())
            model_management.select_model(catalogue, model_type, selected.name, selected.options)
            message = f"{JOB_TITLES[job]} will come from {selected.label} once it is trained."
            return _log_and_redirect(request, catalogue, message)
    context = {
        "form": form,
        "model_name": model_name,
        "model_names": list(model_type.specs),
        "description": get_model_description(job, model_name),
    }
    title = f"{JOB_TITLES[job]} in {catalogue}"
    return render_admin_page(request, "staff/training/select_model.html", title, context)


@permission_required(MANAGE_MODELS_PERMISSION, raise_exception=True)
@require_POST
def request_training(request: HttpRequest) -> HttpResponse:
    catalogue = get_selected_catalogue(request)
    model_management.request_training(catalogue)
    return _log_and_redirect(request, catalogue, "Asked for a training.")


@permission_required(MANAGE_MODELS_PERMISSION, raise_exception=True)
@require_POST
def roll_back_models(request: HttpRequest) -> HttpResponse:
    catalogue = get_selected_catalogue(request)
    try:
        run_id = int(request.POST.get("to", ""))
    except ValueError:
        run_id = None
    model_management.roll_back_models(catalogue, run_id)
    return _log_and_redirect(request, catalogue, "Went back to the previous models.")


def _get_job_statuses(catalogue: Catalogue, state: TrainingState) -> Iterator[JobStatus]:
    selected_models = get_selected_models(catalogue)
    trained_models = set(catalogue.snapshots.compatible().values_list("job", "name"))
    results = map(ValidationResult.from_json, state.validation_results)
    results_by_job = {result.job: result for result in results}
    for job, title in JOB_TITLES.items():
        selected = selected_models.get(job)
        names = [selected.name, DEFAULT_MODEL_NAME] if selected else [DEFAULT_MODEL_NAME]
        yield JobStatus(
            job=job,
            title=title,
            serving_name=next((name for name in names if (job, name) in trained_models), None),
            selected_model=selected,
            is_selectable=job in MODEL_TYPES_BY_JOB,
            validation=results_by_job.get(job),
            metric_label=_METRIC_LABELS[job],
            test_case_label=_TEST_CASE_LABELS[job],
        )


def _log_and_redirect(request: HttpRequest, catalogue: Catalogue, message: str) -> HttpResponse:
    log_and_notify(request, [catalogue], message)
    return redirect(reverse("admin:models", query={"catalogue": catalogue.slug}))
