"""The route service: a gRPC API (`api.py`), and the Celery workers that search for it (`__main__.py`).

They are separate processes, so that calls are still answered and jobs accepted while no worker is alive.
"""
