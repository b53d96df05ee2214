"""A site with its own data directory, run in subprocesses."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

PROJECT_ROOT = Path(__file__).parents[1]


class CommandUsage(NamedTuple):
    seconds: float
    peak_megabytes: float
    """The peak resident memory of the command's largest process."""


@dataclass(frozen=True)
class BenchmarkSite:
    data_directory: Path
    database_url: str = ""
    """Empty for SQLite in `data_directory`."""

    def run_command(self, name: str, *arguments: str | Path) -> CommandUsage:
        """Run a management command, discarding its output. Exit if it fails."""
        start_time = time.perf_counter()
        process = self._start_python(
            "manage.py", name, *arguments, "--verbosity=0", stdout=subprocess.DEVNULL
        )
        _, wait_status, usage = os.wait4(process.pid, 0)
        if exit_code := os.waitstatus_to_exitcode(wait_status):
            raise SystemExit(f"manage.py {name} exited with code {exit_code}")
        return CommandUsage(time.perf_counter() - start_time, usage.ru_maxrss / 1024)

    def run_benchmark(self, module: str, *arguments: str) -> None:
        """Run `benchmarks.<module>` on this site's data. Exit if it fails."""
        process = self._start_python("-m", f"benchmarks.{module}", *arguments, stdout=None)
        if exit_code := process.wait():
            raise SystemExit(f"benchmarks.{module} exited with code {exit_code}")

    @contextmanager
    def serve(self, *process_types: str) -> Iterator[str]:
        """Run `serve --only process_types` on a free port, and yield its base URL."""
        arguments = ("manage.py", "serve", "--port=0", "--only", *process_types)
        with self._start_python(*arguments, stdout=subprocess.PIPE) as process:
            try:
                matches = (re.search(r"http://[\d.:]+", line) for line in process.stdout or ())
                if not (base_url := next(filter(None, matches), None)):
                    raise SystemExit("manage.py serve exited without printing its URL")
                yield base_url[0]
            finally:
                process.terminate()

    def _start_python(self, *arguments: str | Path, stdout: int | None) -> subprocess.Popen[str]:
        environment = os.environ | {
            # The benchmark must not reach the services of a real site.
            **dict.fromkeys(["REDIS_URL", "SITE_URL", "STORAGE_URL", "BACKUP_DIR"], ""),
            "DJANGO_SETTINGS_MODULE": "benchmarks.settings",
            "PYTHONDONTWRITEBYTECODE": "",  # an installed site has cached bytecode
            "RATE_LIMIT": "1000000",
            "DATA_DIR": str(self.data_directory),
            "DATABASE_URL": self.database_url,
        }
        return subprocess.Popen(
            [sys.executable, *arguments],
            cwd=PROJECT_ROOT,
            env=environment,
            stdout=stdout,
            text=True,
        )
