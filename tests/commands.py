"""Running management commands: in the test's process, or in a subprocess with its own site."""

import io
import os
import subprocess
import sys
from pathlib import Path

from django.core.management import call_command

PROJECT_ROOT = Path(__file__).parents[1]
MANAGE_PY = (sys.executable, PROJECT_ROOT / "manage.py")

_TEST_ONLY_VARIABLES = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
_SUBPROCESS_TIMEOUT_SECONDS = 300


def run_command(*arguments):
    """Run a command against the test database, and return its stdout and stderr."""
    stdout = io.StringIO()
    stderr = io.StringIO()
    call_command(*map(str, arguments), stdout=stdout, stderr=stderr, verbosity=0)
    return stdout.getvalue(), stderr.getvalue()


def start_manage_py(data_directory, *arguments, environment=None, program=MANAGE_PY, **options):
    """Start `program` with the production settings, on the site in `data_directory`.

    `environment` holds extra environment variables, and `options` are passed to `Popen`.
    """
    inherited_environment = {
        name: value for name, value in os.environ.items() if name not in _TEST_ONLY_VARIABLES
    }
    return subprocess.Popen(
        [*program, *arguments],
        env=inherited_environment | {"DATA_DIR": str(data_directory)} | (environment or {}),
        stdout=subprocess.PIPE,
        text=True,
        **options,
    )


def run_manage_py(data_directory, *arguments, **environment):
    """Run a command in a subprocess, and return its `CompletedProcess`."""
    process = start_manage_py(
        data_directory, *arguments, environment=environment, stderr=subprocess.PIPE
    )
    stdout, stderr = process.communicate(timeout=_SUBPROCESS_TIMEOUT_SECONDS)
    return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)


def check_manage_py(data_directory, *arguments, **environment):
    """Run a command in a subprocess, assert that it succeeds, and return its stdout."""
    result = run_manage_py(data_directory, *arguments, **environment)
    assert result.returncode == 0, result.stderr
    return result.stdout
