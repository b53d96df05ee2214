"""The site's settings, with the baseline views added to its URLs."""

from reviewsite.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
