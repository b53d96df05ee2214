"""The category tree editor. Every drag-and-drop edit can also be made with a form."""

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from reviewsite.catalogue.models import Catalogue, Category
from reviewsite.catalogue.selectors import get_category_tree, get_parent_category
from reviewsite.catalogue.services import categories as category_services
from reviewsite.core.audit import ADDITION, DELETION
from reviewsite.core.exceptions import InputError, capture_form_errors
from reviewsite.staff.forms.categories import CategoryForm, CategoryTargetForm
from reviewsite.staff.shortcuts import (
    get_confirmation_data,
    get_selected_catalogue,
    log_and_notify,
    render_admin_page,
    render_confirmation,
)

_DELETE_PERMISSIONS = ("catalogue.change_category", "catalogue.delete_category")


@permission_required("catalogue.view_category", raise_exception=True)
def show_tree(request: HttpRequest) -> HttpResponse:
    catalogue = get_selected_catalogue(request)
    context = {"catalogue": catalogue, "nodes": get_category_tree(catalogue, published_only=False)}
    return render_admin_page(request, "staff/categories.html", "Categories", context)


@permission_required("catalogue.add_category", raise_exception=True)
def add_category(request: HttpRequest) -> HttpResponse:
    catalogue = get_selected_catalogue(request)
    form = CategoryForm(
        get_confirmation_data(request), catalogue, initial_target_id=request.GET.get("under")
    )
    if form.is_valid():
        with capture_form_errors(form):
            category = category_services.create_category(
                catalogue, form.cleaned_data["name"], form.get_target()
            )
            log_and_notify(request, [category], "Added.", ADDITION)
            return _redirect_to_tree(catalogue)
    return render_confirmation(
        request, form, title=f"Add a category to {catalogue}", button="Add it"
    )


@permission_required("catalogue.change_category", raise_exception=True)
def change_category(request: HttpRequest, category_id: int) -> HttpResponse:
    category = _get_category(category_id)
    old_name = category.name
    form = CategoryForm(
        get_confirmation_data(request),
        category.catalogue,
        category,
        initial_target_id=_get_parent_id(category),
    )
    if form.is_valid():
        with capture_form_errors(form):
            parent = form.get_target()
            category_services.update_category(category, parent, form.cleaned_data["name"])
            message = _describe_move(parent)
            if category.name != old_name:
                message = f"Renamed from “{old_name}”. {message}"
            log_and_notify(request, [category], message)
            return _redirect_to_tree(category.catalogue)
    return render_confirmation(request, form, title=f"Rename or move “{old_name}”", button="Save")


@permission_required("catalogue.change_category", raise_exception=True)
@require_POST
def move_category(request: HttpRequest, category_id: int) -> HttpResponse:
    """Handle a drop in the tree."""
    category = _get_category(category_id)
    form = CategoryTargetForm(request.POST, category.catalogue, category)
    if not form.is_valid():
        raise InputError(f"“{category}” cannot go there.")
    category_services.update_category(category, form.get_target())
    log_and_notify(request, [category], _describe_move(form.get_target()))
    return _redirect_to_tree(category.catalogue)


@permission_required(_DELETE_PERMISSIONS, raise_exception=True)
def merge_category(request: HttpRequest, category_id: int) -> HttpResponse:
    category = _get_category(category_id)
    form = CategoryTargetForm(
        get_confirmation_data(request),
        category.catalogue,
        category,
        label="Into",
        empty_label="Choose one",
        required=True,
    )
    return _confirm_and_delete(request, category, form, verb="Merge")


@permission_required(_DELETE_PERMISSIONS, raise_exception=True)
def delete_category(request: HttpRequest, category_id: int) -> HttpResponse:
    category = _get_category(category_id)
    form = CategoryTargetForm(
        get_confirmation_data(request),
        category.catalogue,
        category,
        label="Its items go to",
        empty_label="Nowhere: they only lose this category",
        initial_target_id=_get_parent_id(category),
    )
    return _confirm_and_delete(request, category, form, verb="Delete")


def _confirm_and_delete(
    request: HttpRequest, category: Category, form: CategoryTargetForm, verb: str
) -> HttpResponse:
    if form.is_valid():
        merge_target = form.get_target()
        category_services.delete_category(category, merge_target)
        message = category_services.describe_deletion(merge_target)
        log_and_notify(request, [category], message, DELETION)
        return _redirect_to_tree(category.catalogue)
    notes = [f"Items filed directly in it: {category.items.count():,}. No item is deleted."]
    if not category.is_leaf():
        notes.append(
            "Its subcategories go where its items do, or else up one level. "
            "One that meets another of its name is merged with it."
        )
    return render_confirmation(
        request, form, title=f"{verb} “{category}”", button=f"{verb} it", notes=notes
    )


def _get_category(category_id: int) -> Category:
    """Raise `InputError` instead of `Http404`, because the usual cause is a stale page."""
    category: Category | None = Category.objects.filter(id=category_id).first()
    if category is None:
        raise InputError("That category has been deleted or merged.")
    return category


def _get_parent_id(category: Category) -> int | None:
    parent = get_parent_category(category)
    return parent.id if parent else None


def _describe_move(parent: Category | None) -> str:
    return f"Now under “{parent}”." if parent else "Now at the top."


def _redirect_to_tree(catalogue: Catalogue) -> HttpResponse:
    return redirect(reverse("admin:categories", query={"catalogue": catalogue.slug}))
