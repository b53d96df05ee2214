"""Import of a member's history from another site, and export of their data."""

import io

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from reviewsite.accounts.auth import get_member
from reviewsite.core.exceptions import InputError, capture_form_errors
from reviewsite.pages.forms import UploadForm
from reviewsite.pages.http import parse_integers
from reviewsite.pages.presenters.uploads import build_entry_rows
from reviewsite.pages.shortcuts import get_requested_page
from reviewsite.transfer.exporters import iter_letterboxd_rows, write_csv, write_member_archive
from reviewsite.transfer.models import Upload, UploadEntry
from reviewsite.transfer.selectors import count_entries
from reviewsite.transfer.services import (
    UPLOAD_RETENTION_DAYS,
    confirm_upload,
    create_upload,
    set_entry_choice,
    undo_upload,
)

_MAX_LISTED_UPLOADS = 30
_ENTRY_PAGE_SIZE = 100


@login_required
def manage_uploads(request: HttpRequest) -> HttpResponse:
    member = get_member(request)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with capture_form_errors(form):
            upload = create_upload(member, form.cleaned_data["file"])
            return redirect("upload", upload.id)
    context = {
        "form": form,
        "uploads": member.uploads.filter(catalogue=None)[:_MAX_LISTED_UPLOADS],
        "retention_days": UPLOAD_RETENTION_DAYS,
    }
    return render(request, "pages/import_export.html", context)


@login_required
@never_cache
def show_upload(request: HttpRequest, upload_id: int) -> HttpResponse:
    """List every entry during the preview, and afterwards those that were not imported."""
    upload = get_object_or_404(get_member(request).uploads, id=upload_id, catalogue=None)
    if request.method == "POST":
        try:
            _update_upload(request, upload)
        except InputError as error:
            messages.error(request, str(error))
        page_number = request.POST.get("page", "")
        query_string = f"?page={page_number}" if page_number.isdecimal() else ""
        return redirect(request.path + query_string)
    entries = upload.entries.order_by("initial_action", "id")
    if upload.state != Upload.State.PREVIEW:
        entries = entries.filter(action__in=[UploadEntry.Action.SKIP, UploadEntry.Action.ASK])
    page = get_requested_page(request, entries, _ENTRY_PAGE_SIZE)
    context = {
        "upload": upload,
        "page": page,
        "entry_rows": build_entry_rows(page),
        "counts": count_entries(upload),
    }
    return render(request, "pages/upload_detail.html", context)


def _update_upload(request: HttpRequest, upload: Upload) -> None:
    """Undo `upload`, or save the choices in the inputs named by entry id and maybe confirm it."""
    if "undo" in request.POST:
        undo_upload(upload)
    elif upload.state == Upload.State.PREVIEW:
        for entry in upload.entries.filter(id__in=parse_integers(request.POST), skip_reason=""):
            set_entry_choice(entry, request.POST.get(str(entry.id), ""))
        if "confirm" in request.POST:
            confirm_upload(upload)


@login_required
@never_cache
def export_archive(request: HttpRequest) -> FileResponse:
    archive = io.BytesIO()
    write_member_archive(archive, get_member(request))
    archive.seek(0)
    return FileResponse(archive, as_attachment=True, filename="my-reviews.zip")


@login_required
@never_cache
def export_letterboxd_csv(request: HttpRequest) -> FileResponse:
    csv_text = io.StringIO()
    write_csv(csv_text, iter_letterboxd_rows(get_member(request)))
    csv_file = io.BytesIO(csv_text.getvalue().encode())
    return FileResponse(csv_file, as_attachment=True, filename="for-letterboxd.csv")
