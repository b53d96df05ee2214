"""The two supported deployments, in real processes, with inspection and fault injection."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import psycopg2

from tests.commands import check_manage_py
from tests.e2e.live_site import LiveSite
from tests.servers import wait_until


class Deployment:
    """A context manager that runs one `serve` per simulated machine.

    `serve_arguments` maps each machine's name, which is its `DATA_DIR` under `directory`, to its
    command-line arguments. Other commands run on the machine "first".
    """

    def __init__(self, directory, serve_arguments, **environment):
        self.directory = directory
        self.environment = {"RATE_LIMIT": "1000000", **environment}
        self.log_path = directory / "log"
        self.sites = []
        self.session_keys = {}
        """By member id."""
        self._serve_arguments = serve_arguments

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exc_info):
        for site in self.sites:
            site.stop()

    def start(self):
        with self.log_path.open("a") as log_file:
            self.sites = [
                LiveSite(
                    self.directory / machine_name,
                    *arguments.split(),
                    process_options={"stderr": log_file},
                    **self.environment,
                )
                for machine_name, arguments in self._serve_arguments.items()
            ]

    def run_command(self, *arguments):
        return check_manage_py(self.directory / "first", *arguments, **self.environment)

    def run_shell_script(self, function_name, *arguments):
        """Call a function of `shell_scripts` inside the site, and return its result."""
        code = (
            "import json; from tests.faults import shell_scripts; "
            f"print(json.dumps(shell_scripts.{function_name}(*{arguments!r})))"
        )
        return json.loads(self.run_command("shell", "-v0", "-c", code))

    def create_sessions(self, count):
        self.session_keys = dict(self.run_shell_script("create_sessions", count))

    def execute_sql(self, sql):
        """Run and commit `sql`, and return its rows, if it has any."""
        with closing(self.connect()) as database, database:
            cursor = database.cursor()
            cursor.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def fetch_value(self, sql):
        return self.execute_sql(sql)[0][0]

    def kill_processes(self, process_type=""):
        """SIGKILL the process groups of the supervisors' children of this type, by default all."""
        supervisor_pids = ",".join(str(site.process.pid) for site in self.sites)
        pgrep_command = ["pgrep", "-P", supervisor_pids, "-f", f"{process_type}$"]
        for child_pid in subprocess.check_output(pgrep_command).split():
            os.killpg(int(child_pid), signal.SIGKILL)

    def request_training(self):
        self.execute_sql("UPDATE recommender_trainingstate SET requested_at = CURRENT_TIMESTAMP")

    def is_training_requested(self):
        return bool(self.fetch_value("SELECT count(requested_at) FROM recommender_trainingstate"))

    def is_training(self):
        sql = "SELECT count(*) FROM snapshots_trainingrun WHERE state = 'running'"
        return bool(self.fetch_value(sql))

    def start_import(self, path, source):
        """Upload and confirm `path`. Return the upload's id once 1,000 rows are written."""
        upload_id = self.run_shell_script("upload_dataset", str(path), source)
        wait_until(lambda: self.get_upload_state(upload_id) == "preview")
        self.execute_sql(f"UPDATE transfer_upload SET state = 'writing' WHERE id = {upload_id}")
        progress_sql = f"SELECT processed_count FROM transfer_upload WHERE id = {upload_id}"
        wait_until(lambda: self.fetch_value(progress_sql) > 1000)
        return upload_id

    def get_upload_state(self, upload_id):
        return self.fetch_value(f"SELECT state FROM transfer_upload WHERE id = {upload_id}")


class SingleMachineDeployment(Deployment):
    """SQLite, the file broker and local storage."""

    def __init__(self, directory):
        super().__init__(directory, {"first": ""})
        self.model_directory = directory / "first/models"

    def connect(self):
        return sqlite3.connect(self.directory / "first/site.sqlite3", timeout=30)

    @contextmanager
    def disable_broker(self):
        """Replace the queue directory with a symlink to a regular file."""
        queue_directory = self.directory / "first/queues"
        symlink = self.directory / "blocker"
        symlink.symlink_to(self.log_path)
        while symlink.is_symlink():  # A polling worker can recreate the directory before the move.
            shutil.rmtree(queue_directory, ignore_errors=True)
            subprocess.run(["mv", "-T", symlink, queue_directory], check=False)
        yield
        queue_directory.unlink()

    def crash_database(self):
        """SQLite is embedded, so kill every process that has it open, then start again."""
        [site] = self.sites
        site.process.send_signal(signal.SIGSTOP)  # The supervisor must not restart its children.
        self.kill_processes()
        site.process.kill()
        site.process.communicate()
        self.start()


class MultiMachineDeployment(Deployment):
    """PostgreSQL, Redis and a shared storage directory."""

    def __init__(self, directory, postgres, redis):
        storage_directory = directory / "shared"
        storage_directory.mkdir()
        super().__init__(
            directory,
            {
                "first": "--web-workers 1 --only web reading training importing timer",
                "second": "--web-workers 1 --only web reading training importing",
            },
            DATABASE_URL=postgres.create_database(),
            REDIS_URL=redis.url,
            STORAGE_URL=storage_directory.as_uri(),
            SECRET_KEY=os.urandom(32).hex(),
        )
        self.model_directory = storage_directory / "models"
        self._postgres = postgres
        self._redis = redis

    def connect(self):
        return psycopg2.connect(self.environment["DATABASE_URL"])

    @contextmanager
    def disable_broker(self):
        self._redis.stop()
        yield
        self._redis.start()

    def crash_database(self):
        self._postgres.stop()
        self._postgres.start()
