"""The Celery tasks of a routing worker."""
