"""The Celery worker that plays bots' seats."""
