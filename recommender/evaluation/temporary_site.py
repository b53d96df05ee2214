"""A temporary site, for evaluating data files without touching the operator's site."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

_PACKAGE_ROOT = Path(__file__).resolve().parents[2]
_SIGTERM_EXIT_STATUS = 128 + signal.SIGTERM


@dataclass(frozen=True)
class TemporarySite:
    data_directory: str

    def run_command(self, command_name: str, *arguments: object) -> str:
        """Run a management command in a subprocess, and return its stdout.

        Its stderr is inherited. If it fails, it has printed the reason, and this process exits with
        the same status.
        """
        argv = [sys.executable, "-P", "-m", "django", command_name, *map(str, arguments)]
        process = subprocess.run(
            argv, env=self._build_environment(), stdout=subprocess.PIPE, check=False
        )
        if process.returncode < 0:
            sys.exit(
                f"{command_name} was killed by signal {-process.returncode}. "
                "It may have run out of memory."
            )
        if process.returncode:
            sys.exit(process.returncode)
        return process.stdout.decode()

    def _build_environment(self) -> dict[str, str]:
        """Override every variable that names the operator's database, broker or storage."""
        python_paths = [str(_PACKAGE_ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
        return os.environ | {
            "DJANGO_SETTINGS_MODULE": "reviewsite.settings",
            "PYTHONPATH": os.pathsep.join(python_paths),
            "PYTHONIOENCODING": "utf-8",
            "DATA_DIR": self.data_directory,
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "STORAGE_URL": "",
        }


@contextmanager
def create_temporary_site() -> Iterator[TemporarySite]:
    """Yield a migrated, empty site, and delete its directory on exit, including by SIGTERM."""
    previous_handler = signal.signal(signal.SIGTERM, lambda *_: sys.exit(_SIGTERM_EXIT_STATUS))
    try:
        with TemporaryDirectory(prefix="evaluate-") as data_directory:
            site = TemporarySite(data_directory)
            site.run_command("migrate", "--verbosity=0", "--skip-checks")
            yield site
    finally:
        signal.signal(signal.SIGTERM, previous_handler)
