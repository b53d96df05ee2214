from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from reviewsite.core.commands import SiteCommand
from reviewsite.operations.backup.dump import create_backup
from reviewsite.operations.backup.schedule import create_timestamped_backup


class Command(SiteCommand):
    help = "Save the whole site in one file, and print its path. The site can go on running."
    requires_migrated_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="by default, one in BACKUP_DIR")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file is None or file.is_dir():
            backup_path = create_timestamped_backup("backup", directory=file)
        else:
            backup_path = file
            create_backup(backup_path)
        self.stdout.write(str(backup_path))
