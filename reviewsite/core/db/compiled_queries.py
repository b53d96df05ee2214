"""ORM queries whose SQL is compiled once per process.

Building a QuerySet and compiling it takes several times longer than executing it, and a page runs
the same twenty or so queries on every request. `@compiled_query` caches the SQL, never the rows.

The implementation replaces `Query.get_compiler` and `SQLCompiler.as_sql`, which are private to
Django. Three things contain that risk: `pyproject.toml` caps Django's version, only selector
modules may use the decorator, and the `COMPILE_QUERIES` setting turns it off.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, wraps
from itertools import count, cycle, islice
from typing import Any

from django.conf import settings
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

type _Scalar = int | str
type _Argument = _Scalar | Collection[int] | Collection[str]
type _ArgumentShape = tuple[Any, int | None]
"""The scalar type, and the padded length of a collection (None for a scalar argument)."""

_FIRST_PLACEHOLDER = 1_987_654_000
"""Placeholders count up from here, far from any constant that a query is likely to contain."""

_PLAN_CACHE_SIZE = 64


@dataclass(frozen=True, slots=True)
class _QueryPlan:
    """A query compiled for one combination of argument shapes."""

    queryset: QuerySet[Any, Any]
    compiler: Any
    sql: str
    params: tuple[Any, ...]
    value_index_by_param_index: dict[int, int]
    """For each placeholder in `params`, the index of its value in the flattened arguments."""

    def execute(self, values: Sequence[_Scalar]) -> list[Any]:
        params = list(self.params)
        for param_index, value_index in self.value_index_by_param_index.items():
            params[param_index] = values[value_index]
        # Threads share the plan, so patch copies, and bind the calling thread's connection.
        compiler = copy(self.compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self.sql, params)
        queryset = self.queryset.all()
        vars(queryset.query)["get_compiler"] = lambda *args, **kwargs: compiler
        return list(queryset)


def compiled_query[**P, Row](
    build_queryset: Callable[P, QuerySet[Any, Row]],
) -> Callable[P, list[Row]]:
    """Turn a function that builds a QuerySet into one that returns its rows, using cached SQL.

    Arguments must be positional, and each an int, a str, or a collection of one of those.
    `build_queryset` is called with placeholder values, once per combination of argument types and
    padded lengths. So it must pass each argument to a filter unchanged, and must not branch on
    its value. Collections are padded with duplicates, which must not affect the result.
    """

    @lru_cache(maxsize=_PLAN_CACHE_SIZE)
    def get_plan(*shapes: _ArgumentShape) -> _QueryPlan | None:
        return _compile_plan(build_queryset, shapes)

    @wraps(build_queryset)
    def run_query(*arguments: Any) -> list[Row]:
        if not settings.COMPILE_QUERIES:
            return list(build_queryset(*arguments))  # type: ignore[call-arg]
        plan = get_plan(*map(_get_argument_shape, arguments))
        return plan.execute(list(_flatten_arguments(arguments))) if plan else []

    return run_query  # type: ignore[return-value]


def _compile_plan(
    build_queryset: Callable[..., QuerySet[Any, Any]], shapes: Sequence[_ArgumentShape]
) -> _QueryPlan | None:
    """Return the plan for `shapes`, or None if no row can match, as with `id__in=[]`."""
    placeholder_arguments = _build_placeholder_arguments(shapes)
    queryset = build_queryset(*placeholder_arguments)
    compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
    try:
        sql, params = compiler.as_sql()
    except EmptyResultSet:
        return None
    value_index_by_placeholder = {
        placeholder: value_index
        for value_index, placeholder in enumerate(_flatten_arguments(placeholder_arguments))
    }
    if not value_index_by_placeholder.keys() <= set(params):
        raise TypeError(f"{build_queryset.__name__} must pass each argument to a filter unchanged")
    return _QueryPlan(
        queryset=queryset,
        compiler=compiler,
        sql=sql,
        params=tuple(params),
        value_index_by_param_index={
            param_index: value_index_by_placeholder[param]
            for param_index, param in enumerate(params)
            if param in value_index_by_placeholder
        },
    )


def _build_placeholder_arguments(shapes: Sequence[_ArgumentShape]) -> list[Any]:
    """Return one argument per shape, made of values that are all distinct."""
    placeholders = count(_FIRST_PLACEHOLDER)
    return [
        scalar_type(next(placeholders))
        if padded_length is None
        else [scalar_type(placeholder) for placeholder in islice(placeholders, padded_length)]
        for scalar_type, padded_length in shapes
    ]


def _get_argument_shape(argument: _Argument) -> _ArgumentShape:
    if isinstance(argument, int | str):
        return type(argument), None
    return type(next(iter(argument), 0)), _get_padded_length(len(argument))


def _get_padded_length(length: int) -> int:
    """Round `length` up to a power of two, so that a few plans serve all lengths. 0 stays 0."""
    return 1 << (length - 1).bit_length() if length else 0


def _flatten_arguments(arguments: Collection[_Argument]) -> Iterator[_Scalar]:
    """Yield every scalar in `arguments`, repeating each collection up to its padded length."""
    for argument in arguments:
        if isinstance(argument, int | str):
            yield argument
        else:
            yield from islice(cycle(argument), _get_padded_length(len(argument)))
