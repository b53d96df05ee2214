"""The indexes that migrations create must be the ones that `FullTextIndex` queries."""

import pytest
from django.core import checks
from django.db import connection

from reviewsite.catalogue.models import ATTRIBUTE_TEXT_INDEX, ITEM_TEXT_INDEX
from reviewsite.reviews.models import REVIEW_TEXT_INDEX

pytestmark = pytest.mark.django_db


def run_database_checks():
    return checks.run_checks(tags=[checks.Tags.database], databases=["default"])


def test_migrated_database_passes_the_trigger_check():
    assert run_database_checks() == []


@pytest.mark.parametrize("index", [ITEM_TEXT_INDEX, ATTRIBUTE_TEXT_INDEX, REVIEW_TEXT_INDEX])
def test_sqlite_check_reports_a_lost_trigger_and_postgresql_uses_the_index(index):
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"DROP TRIGGER {index.name}_update")
            [warning] = run_database_checks()
            assert warning.id == "operations.W001"
            assert f"{index.name}_update" in warning.msg
        else:
            subquery = index.match_words(["music"])
            cursor.execute("SET LOCAL enable_seqscan = off")
            cursor.execute(f"EXPLAIN {subquery.sql}", subquery.params)
            assert f"Index Scan on {index.name}" in str(cursor.fetchall())
