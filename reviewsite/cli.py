"""The entry point of `manage.py` and of the installed `reviewsite` command."""

import os
import sys

from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        # Django loads the settings before a command parses its arguments.
        os.environ.setdefault("DATA_DIR", "data-demo")
    try:
        execute_from_command_line()
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        first_line, _, _ = str(error).partition("\n")
        sys.exit(f"Database error: {first_line}. Check DATABASE_URL and the database server.")
