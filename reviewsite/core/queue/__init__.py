"""Celery infrastructure: task dispatch, the file-based broker and worker heartbeats."""
