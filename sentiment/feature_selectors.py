"""The query for feature rules. In `selectors` it would cause a cycle with `opinion_resolver`."""

from django.db.models import QuerySet

from reviewsite.core.db.compiled_queries import compiled_query
from sentiment.models import Feature


@compiled_query
def list_feature_rules(catalogue_id: int) -> QuerySet[Feature]:
    return Feature.objects.filter(catalogue=catalogue_id)
