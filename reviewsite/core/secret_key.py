"""The generated `SECRET_KEY` of a site that does not set one."""

import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def get_or_create_secret_key(path: Path) -> str:
    """Return the key stored in `path`, generating it first if the file does not exist."""
    if not path.exists():
        # Hard-linking a complete file is atomic and never overwrites, so processes that start
        # concurrently all read the same key.
        with NamedTemporaryFile("w", dir=path.parent) as temporary_file, suppress(FileExistsError):
            print(secrets.token_urlsafe(50), file=temporary_file, flush=True)
            path.hardlink_to(temporary_file.name)
    return path.read_text().strip()
