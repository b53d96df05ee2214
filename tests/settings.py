"""The production settings at their defaults, with a temporary `DATA_DIR` and a fast hasher.

`COMPILE_QUERIES` is still read from the environment, so that the suite can run with it off.
"""

import os
from tempfile import TemporaryDirectory

_IGNORED_VARIABLES = (
    "SITE_URL",
    "SITE_NAME",
    "EMAIL_URL",
    "REDIS_URL",
    "DEBUG",
    "SIGNUP",
    "CORS_ORIGINS",
    "RATE_LIMIT",
    "PROXIES",
    "STORAGE_URL",
    "BACKUP_DIR",
    "BACKUP_HOURS",
    "BACKUPS_KEPT",
    "LOG_LEVEL",
)

_data_directory = TemporaryDirectory(prefix="reviewsite-tests-")
os.environ["DATA_DIR"] = _data_directory.name
for _name in _IGNORED_VARIABLES:
    os.environ.pop(_name, None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # pytest-xdist already uses every core.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from reviewsite.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
