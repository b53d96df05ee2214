from argparse import ArgumentParser
from typing import Any

from reviewsite.catalogue.models import Catalogue
from reviewsite.core.commands import SiteCommand


class CatalogueCommand(SiteCommand):
    """Base class of management commands that take `--catalogue`. Subclasses implement `run`."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--catalogue", required=True, metavar="SLUG", help="such as movies")

    def handle(self, *args: Any, **options: Any) -> None:
        self.run(Catalogue.objects.get_by_slug(options["catalogue"]), options)

    def run(self, catalogue: Catalogue, options: dict[str, Any]) -> None:
        raise NotImplementedError
