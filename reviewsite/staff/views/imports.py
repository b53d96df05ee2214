"""Uploading a data set, which a worker validates for a preview and then imports."""

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from reviewsite.accounts.auth import get_member
from reviewsite.staff.forms.imports import DatasetUploadForm
from reviewsite.staff.shortcuts import get_selected_catalogue, log_and_notify, render_admin_page
from reviewsite.transfer.importers.dataset import MAX_REPORTED_SKIPS
from reviewsite.transfer.models import Upload
from reviewsite.transfer.services import confirm_upload, create_upload, undo_upload

_MAX_LISTED_UPLOADS = 50


@permission_required("transfer.add_upload", raise_exception=True)
def list_imports(request: HttpRequest) -> HttpResponse:
    """List the catalogue's recent uploads, and accept a new one."""
    catalogue = get_selected_catalogue(request)
    is_post = request.method == "POST"
    form = DatasetUploadForm(request.POST, request.FILES) if is_post else DatasetUploadForm()
    if form.is_valid():
        upload = create_upload(
            get_member(request),
            form.cleaned_data["file"],
            catalogue,
            source=form.cleaned_data["source"],
            scale=form.cleaned_data["scale"],
        )
        return redirect("admin:import", upload.id)
    uploads = Upload.objects.filter(catalogue=catalogue).select_related("member")
    context = {"catalogue": catalogue, "form": form, "uploads": uploads[:_MAX_LISTED_UPLOADS]}
    return render_admin_page(request, "staff/imports.html", "Imports", context)


@permission_required("transfer.add_upload", raise_exception=True)
def show_import(request: HttpRequest, upload_id: int) -> HttpResponse:
    """Show an upload's state and report. A POST confirms it, or discards or undoes it."""
    # An upload with no catalogue is a member's own, and is private.
    upload = get_object_or_404(Upload.objects.exclude(catalogue=None), id=upload_id)
    if request.method == "POST":
        if "undo" in request.POST:
            if undo_upload(upload):
                log_and_notify(request, [upload], f"Undid {upload.name}.")
        elif confirm_upload(upload):
            log_and_notify(request, [upload], f"Confirmed {upload.name}.")
        return redirect("admin:import", upload_id)
    title = f"{upload.name}, into {upload.catalogue}"
    context = {"upload": upload, "max_reported_skips": MAX_REPORTED_SKIPS}
    return render_admin_page(request, "staff/import.html", title, context)
