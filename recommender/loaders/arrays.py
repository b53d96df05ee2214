"""Query results as NumPy arrays."""

from contextlib import suppress
from typing import Any

import numpy as np
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import QuerySet

from reviewsite.numeric.types import FloatArray

_FETCH_BATCH_SIZE = 50_000


def load_float_array(queryset: QuerySet[Any, Any], column_count: int) -> FloatArray:
    """Return the rows of `queryset` with shape (row_count, column_count), and NaN for NULL.

    Rows are fetched in batches, so they never all exist as Python objects at once.
    """
    batches = [np.zeros((0, column_count))]
    with suppress(EmptyResultSet), connection.cursor() as cursor:
        cursor.execute(*queryset.query.sql_with_params())
        while rows := cursor.fetchmany(_FETCH_BATCH_SIZE):
            batches.append(np.array(rows, float))
    return np.concatenate(batches)
