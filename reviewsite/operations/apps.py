from django.apps import AppConfig
from django.core import checks

from reviewsite.operations.checks import check_fulltext_triggers


class OperationsConfig(AppConfig):
    name = "reviewsite.operations"

    def ready(self) -> None:
        checks.register(check_fulltext_triggers, checks.Tags.database)
