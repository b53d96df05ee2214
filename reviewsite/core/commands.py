"""The base class and argument types of the project's management commands."""

import csv
import os
import sys
from _csv import Writer
from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from reviewsite.core.exceptions import InputError
from reviewsite.core.progress import enable_progress_bars


class SiteCommand(BaseCommand):
    """A command that writes data to stdout, and progress, status and one-line errors to stderr."""

    requires_system_checks = []  # The checks import every view, and `migrate` has run them.
    requires_migrated_database = True

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

    def execute(self, *args: Any, **options: Any) -> None:
        if self.requires_migrated_database and has_unapplied_migrations():
            raise CommandError("The database has unapplied migrations. Run `migrate` first.")
        try:
            with enable_progress_bars(options["verbosity"] > 0):
                super().execute(*args, **options)
        except InputError as error:
            raise CommandError(error) from error
        except BrokenPipeError:
            # A consumer such as `head` closed the pipe. Redirect stdout, or the interpreter's
            # final flush raises the error again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def create_csv_writer(self, header: list[str]) -> Writer:
        """Write `header` to stdout, and return a writer for the remaining rows."""
        writer = csv.writer(self.stdout, lineterminator="\n")
        writer.writerow(header)
        return writer

    def write_status(self, message: str) -> None:
        """Write `message` to stderr, without Django's error colouring."""
        self.stderr.write(message, style_func=str)


def has_unapplied_migrations() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def parse_positive_int(raw_value: str) -> int:
    """An argparse `type` for counts."""
    if not raw_value.isdecimal() or int(raw_value) == 0:
        raise ArgumentTypeError(f"{raw_value!r} is not a positive integer")
    return int(raw_value)
