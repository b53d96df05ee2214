import os
from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.db import connection

from reviewsite.accounts.bootstrap import build_first_staff_path
from reviewsite.core.commands import SiteCommand, parse_positive_int
from reviewsite.core.exceptions import InputError
from reviewsite.operations.supervisor import PROCESS_TYPES, Supervisor, open_listening_socket
from reviewsite.operations.upgrade import migrate_with_backup
lazy from reviewsite.demo.seed import reset_demo_passwords, seed_demo

_WILDCARD_HOSTS = ("", "0.0.0.0", "::")
_MAX_DEFAULT_WEB_WORKERS = 4


class Command(SiteCommand):
    help = "Run the site on this machine: the web server, the workers and their timer."
    requires_migrated_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="fill an empty site with a demo")
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free")
        parser.add_argument(
            "--only",
            nargs="+",
            choices=PROCESS_TYPES,
            default=PROCESS_TYPES,
            metavar="PART",
            help=f"any of {', '.join(PROCESS_TYPES)}; name a worker twice to run two",
        )
        parser.add_argument(
            "--web-workers",
            type=parse_positive_int,
            default=min(os.cpu_count() or 2, _MAX_DEFAULT_WEB_WORKERS),
            metavar="N",
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        process_types = options["only"]
        if host in _WILDCARD_HOSTS and not settings.SITE_URL:
            raise InputError(f"--host {host!r} requires SITE_URL, the site's public URL.")
        with ExitStack() as stack:
            listener = None
            if "web" in process_types:
                listener = stack.enter_context(open_listening_socket(host, port))
            if backup_path := migrate_with_backup():
                self.write_status(f"Migrated the database, after a backup to {backup_path}.")

            if listener:
                _, bound_port, *_ = listener.getsockname()
                local_url = _format_local_url(host, bound_port)
                site_url = settings.SITE_URL or local_url
                banner = [_format_site_location(site_url, local_url)]
                banner += _prepare_demo() if options["demo"] else _format_first_staff_link(site_url)
            else:
                site_url = settings.SITE_URL
                banner = [f"Running: {', '.join(process_types)}."]
            banner.append(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")

            connection.close()  # The supervisor makes no more queries.
            supervisor = Supervisor(
                process_types,
                listener,
                web_worker_count=options["web_workers"],
                extra_environment={"SITE_URL": site_url},
            )
            with supervisor:
                self.stdout.write("\n".join(["", *banner]))
                self.stdout.flush()
                supervisor.run_until_signalled()


def _format_local_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _format_site_location(site_url: str, local_url: str) -> str:
    location = f"{settings.SITE_NAME} is at {site_url}/"
    return location if site_url == local_url else f"{location}, by way of {local_url}"


def _prepare_demo() -> list[str]:
    """Seed the demo if necessary, reset its passwords, and return banner lines that show them."""
    seed_demo()
    return [
        f"  Sign in as {username:<6} with the password {password}"
        for username, password in reset_demo_passwords()
    ]


def _format_first_staff_link(site_url: str) -> list[str]:
    """Return a banner line with the link, or no lines if a staff account exists."""
    path = build_first_staff_path()
    return [f"  Make the first staff account at {site_url}{path}"] if path else []
