"""Building blocks of admin actions.

An action method's name is the value that the changelist posts as `action`, so it must not change.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse

from reviewsite.core.exceptions import InputError
from reviewsite.staff.forms.merge import MergeForm
from reviewsite.staff.shortcuts import get_confirmation_data, log_and_notify, render_confirmation

MAX_SELECTED_ROWS = 20_000
MAX_MERGED_ROWS = 20

type ActionMethod = Callable[[Any, HttpRequest, Any], HttpResponse | None]


def staff_action(
    description: str, permission: str = "change"
) -> Callable[[ActionMethod], ActionMethod]:
    """Like `admin.action`, but pass the queryset through `freeze_selection`."""

    def decorator(method: ActionMethod) -> ActionMethod:
        @admin.action(description=description, permissions=[permission])
        @wraps(method)
        def wrapper(self: Any, request: HttpRequest, queryset: Any) -> HttpResponse | None:
            return method(self, request, freeze_selection(queryset))

        return wrapper

    return decorator


def freeze_selection[Q: QuerySet[Any]](queryset: Q) -> Q:
    """Return `queryset` filtered by primary key only, so that an update does not change its rows.

    Raise `InputError` if it is empty or has more than `MAX_SELECTED_ROWS` rows.
    """
    pks = list(queryset.order_by().values_list("pk", flat=True)[: MAX_SELECTED_ROWS + 1])
    if len(pks) > MAX_SELECTED_ROWS:
        raise InputError(f"Choose up to {MAX_SELECTED_ROWS:,} at a time. Nothing was changed.")
    if not pks:
        raise InputError(
            "There was nothing there to do that to. The page may have been out of date."
        )
    return cast(Q, queryset.model._default_manager.filter(pk__in=pks))


def confirm_and_merge[M: Model](
    request: HttpRequest,
    queryset: QuerySet[M],
    merge: Callable[..., None],
    *,
    title: str,
    get_label: Callable[[M], str],
    get_notes: Callable[[], Sequence[str]],
) -> HttpResponse | None:
    """Ask which row of `queryset` to keep. Once confirmed, call `merge(target, *sources)`."""
    if not 2 <= queryset.count() <= MAX_MERGED_ROWS:
        raise InputError(f"Choose from 2 to {MAX_MERGED_ROWS} to merge.")
    form = MergeForm(get_confirmation_data(request), queryset, get_label)
    if not form.is_valid():
        return render_confirmation(
            request, form, title=title, button="Merge them", notes=get_notes()
        )
    target = form.get_target()
    sources = list(queryset.exclude(pk=target.pk))
    # Before the merge, since deleting an instance clears its primary key.
    source_names = ", ".join(f"“{source}” ({source.pk})" for source in sources)
    merge(target, *sources)
    log_and_notify(request, [target], f"Merged {source_names} into it.")
    return None
