"""Another program's Celery settings do not reach ours."""

from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.settings import Settings


def test_celerys_own_variables_change_neither_the_broker_nor_the_configuration(redis_url, monkeypatch):
    for name in "BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL":
        monkeypatch.setenv(f"CELERY_{name}", "memory://")
    monkeypatch.setenv("CELERY_RESULT_BACKEND", "cache+memory://")
    monkeypatch.setenv("CELERY_CONFIG_MODULE", "another_programs_settings")
    monkeypatch.setenv("CELERY_LOADER", "another_programs:Loader")

    app = celery_app(Settings(redis_url=redis_url, prefix="test"), "bots")

    for connection in app.connection_for_read(), app.connection_for_write():
        assert connection.transport_cls == "redis"
    assert app.conf.result_backend.startswith("redis://")
