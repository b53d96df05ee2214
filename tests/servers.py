"""Temporary PostgreSQL and Redis servers for tests, on loopback.

`python -m tests.servers COMMAND` runs a command, such as `make test`, with `TEST_DATABASE_URL` set
to a temporary PostgreSQL database.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from tempfile import mkdtemp
from uuid import uuid4

import psycopg2
import pytest

POLL_INTERVAL_SECONDS = 0.03


def require_executable(name):
    """Return the path of the executable `name`. If it is missing, skip the test, or fail in CI."""
    postgres_directories = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    search_path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *postgres_directories])
    if path := shutil.which(name, path=search_path):
        return path
    abort_test = pytest.fail if os.environ.get("CI") else pytest.skip
    return abort_test(f"{name} is not installed")


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _, port = listener.getsockname()
    return port


def wait_until(predicate, timeout_seconds=120):
    """Poll `predicate` and return its first truthy result. Fail after `timeout_seconds`."""
    deadline = time.monotonic() + timeout_seconds
    while not (result := predicate()):
        assert time.monotonic() < deadline, f"timed out after {timeout_seconds} s: got {result!r}"
        time.sleep(POLL_INTERVAL_SECONDS)
    return result


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class PostgresServer:
    """A context manager that runs a new cluster in a temporary directory."""

    def __init__(self, autovacuum=True):
        self.autovacuum = autovacuum

    def __enter__(self):
        self.pg_ctl_path = require_executable("pg_ctl")
        self.port = find_free_port()
        self.data_directory = mkdtemp(prefix="reviewsite-postgres-")
        self.os_user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL cannot run as root.
        if self.os_user:
            shutil.chown(self.data_directory, self.os_user)
        self._run_pg_ctl("initdb", "-o", "-U tests -A trust -E UTF8 --no-sync")
        self.start()
        return self

    def __exit__(self, *exc_info):
        self.stop()
        shutil.rmtree(self.data_directory)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off -c autovacuum={self.autovacuum}"
        self._run_pg_ctl("start", "-o", options, "-l", f"{self.data_directory}/log")

    def stop(self):
        """Stop without a checkpoint, as in a crash."""
        self._run_pg_ctl("stop", "-m", "immediate")

    def create_database(self):
        """Create an empty database, and return its URL."""
        server_url = f"postgres://tests@127.0.0.1:{self.port}"
        database_name = f"site_{uuid4().hex}"
        with closing(psycopg2.connect(f"{server_url}/postgres")) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"CREATE DATABASE {database_name}")
        return f"{server_url}/{database_name}"

    def _run_pg_ctl(self, *arguments):
        command = [self.pg_ctl_path, "-D", self.data_directory, *arguments]
        subprocess.run(command, user=self.os_user, cwd="/", check=True, stdout=subprocess.DEVNULL)


class RedisServer:
    """A context manager that runs Redis with no persistence, at `url`."""

    def __enter__(self):
        self.executable = require_executable("redis-server")
        self.port = find_free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()
        return self

    def __exit__(self, *exc_info):
        self.stop()

    def start(self):
        command = [self.executable, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()


if __name__ == "__main__":
    # Tests never commit their rows, so autovacuum would tell the planner that tables are empty.
    with PostgresServer(autovacuum=False) as postgres:
        environment = os.environ | {"TEST_DATABASE_URL": postgres.create_database()}
        sys.exit(subprocess.call(sys.argv[1:], env=environment))
