"""Celery workers and the clients that send them tasks."""
