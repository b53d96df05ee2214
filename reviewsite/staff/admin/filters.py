from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest


class State(NamedTuple):
    label: str
    filter_queryset: Callable[[Any], QuerySet[Any]]


class StateFilter(admin.SimpleListFilter):
    """A changelist filter declared by `states`, whose keys are the values of `?state=`."""

    title = parameter_name = "state"
    states: dict[str, State]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, state.label) for key, state in self.states.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        state = self.states.get(self.value() or "")
        return state.filter_queryset(queryset) if state else queryset
