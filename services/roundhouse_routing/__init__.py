"""The Celery worker that finds best runs."""
