"""The WSGI application, which gunicorn preloads before it forks its workers."""

import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from sentiment.engine.reading.reader import read
from sentiment.engine.records import Subject

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewsite.settings")
application = get_wsgi_application()

# Import the views and load the lexicons before the fork. The workers then share that memory, and
# no request pays for the loading.
get_resolver().check()
read("", "The views are wonderful.", Subject())
# Otherwise each full collection would traverse those objects, and trigger copy-on-write.
gc.freeze()
