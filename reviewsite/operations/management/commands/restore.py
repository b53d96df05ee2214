from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from reviewsite.core.commands import SiteCommand
from reviewsite.operations.backup.restore import restore_backup


class Command(SiteCommand):
    help = "Bring a backup into an empty site, on either database."
    requires_migrated_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restore_backup(file)
        self.write_status("Restored. The models are retrained when the site starts, or by `train`.")
