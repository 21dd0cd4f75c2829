import json
import logging
import re
import subprocess
import sys

import pytest

from roundhouse_runtime.settings import Settings, SettingsError
from roundhouse_runtime.telemetry.logs import LogFormatter
from roundhouse_runtime.telemetry.request_context import Work
from roundhouse_runtime.variables import PREFIX, VARIABLES, given, strays
from tests.support.paths import ROOT
from tests.support.platform import environment, roundhouse

SECRET = "correct-horse-battery"


def settings(**more):
    given = {"REDIS_URL": "redis://127.0.0.1"} | more
    return Settings.from_environment({PREFIX + name: str(value) for name, value in given.items()})


def test_the_docs_list_every_variable_once_with_its_default():
    rows = re.findall(r"^\| `ROUNDHOUSE_(\w+)` \|(.*?)\|", (ROOT / "docs/settings.md").read_text(), re.M)
    assert sorted(name for name, _ in rows) == sorted(VARIABLES)
    for name, default in rows:
        if VARIABLES[name].form:
            assert default.strip(" `") == VARIABLES[name].default, name


def test_the_code_names_no_variable_that_the_table_lacks():
    sources = [file for top in ("libs", "services", "gateway") for file in ROOT.glob(f"{top}/round*/**/*.py")]
    named = {name for file in sources for name in re.findall(r"ROUNDHOUSE_[A-Z_]*[A-Z]\b", file.read_text())}
    assert len(named) > 15
    assert strays(dict.fromkeys(named, "")) == []


@pytest.mark.parametrize("name", [name for name, variable in VARIABLES.items() if variable.form])
def test_a_bad_value_is_refused_by_name_and_not_repeated(name):
    with pytest.raises(SettingsError, match=f"^{PREFIX}{name} must be") as refused:
        settings(**{name: "hunter 2"})
    assert "hunter" not in str(refused.value)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"DRAIN_SECONDS": "nan", "LISTEN": "host:65536"}, "(?s)LISTEN must.*DRAIN_SECONDS must"),
        ({"SERVICE_SECRET": f"{SECRET},"}, "SERVICE_SECRET must"),
        ({"REDIS_URL": "redis+cluster://127.0.0.1:1"}, "BROKER_URL is not set"),
        ({"REDIS_SYNC": "always"}, "REDIS_SYNC"),
        ({"SERVICE_TLS_CA": __file__}, "Set all of"),
        ({"REDIS_URL_FILE": __file__}, "not both"),
        ({"SERVICE_SECRET_FILE": ROOT / "absent"}, "SERVICE_SECRET_FILE names: No such file"),
    ],
)
def test_settings_that_cannot_work_are_refused(given, complaint):
    with pytest.raises(SettingsError, match=complaint):
        settings(**given)


def test_any_setting_may_come_from_a_file_and_no_secret_is_in_the_repr(tmp_path):
    (file := tmp_path / "secret").write_text(f"{SECRET}\n")
    found = settings(SERVICE_SECRET_FILE=file, SMTP_URL_FILE=file, REDIS_URL=f"redis://:{SECRET}@127.0.0.1")
    assert found.service_secret == found.variables["ROUNDHOUSE_SMTP_URL"] == SECRET
    assert SECRET not in repr(found)


def test_only_a_misspelt_name_is_reported():
    others = "TOKEN SERVER URL PORT SERVICE_HOST MAP_SERVICE_PORT_GRPC MAP_PORT_9000_TCP_ADDR PREFIX_FILE"
    assert strays({PREFIX + name: "1" for name in [*others.split(), "REDIS_ULR"]}) == [
        "ROUNDHOUSE_REDIS_ULR is not a setting, and is ignored. Did you mean ROUNDHOUSE_REDIS_URL?"
    ]


def test_up_checks_the_settings_before_it_starts_anything(tmp_path):
    result = roundhouse("up", "--port", 0, "--data", tmp_path / "data", ROUNDHOUSE_LOG_FORMAT="xml")
    assert result.returncode == 1
    assert "ROUNDHOUSE_LOG_FORMAT must be text or json." in result.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_log_hides_the_secrets_that_an_error_quotes(form):
    quoted = f"{SECRET} redis://:hunter2@host Bearer hunter3 /events?ticket=hunter4&after=1"
    error = ValueError(quoted)
    record = logging.LogRecord("name", logging.ERROR, "", 0, "at %s", (quoted,), (ValueError, error, None))
    with Work("call", "abc-1"):
        line = LogFormatter("map", settings(SERVICE_SECRET=SECRET, LOG_FORMAT=form)).format(record)
    assert "hunter" not in line and SECRET not in line
    assert line.count("redis://[hidden]@host") == 2
    assert json.loads(line)["request_id"] == "abc-1" if form == "json" else "[abc-1]" in line


def test_without_an_endpoint_neither_the_tracer_nor_its_exporter_is_imported():
    """OpenTelemetry's metrics are another matter: redis-py imports them whenever they are installed."""
    program = (
        "import sys, roundhouse_gateway.__main__, roundhouse_runtime.celery.workers;"
        "from roundhouse_runtime.process import run;"
        "tracing = 'opentelemetry.sdk.trace', 'opentelemetry.exporter';"
        "run(lambda _: print([name for name in sys.modules if name.startswith(tracing)]))"
    )
    ours = environment(ROUNDHOUSE_REDIS_URL="redis://127.0.0.1", OTEL_EXPORTER_OTLP_ENDPOINT="")
    assert subprocess.check_output([sys.executable, "-c", program], env=ours, text=True) == "[]\n"


def test_quotes_around_a_whole_value_are_dropped():
    name = "ROUNDHOUSE_MAIL_FROM"
    assert given({name: "'A <a@b.test>'"})[name] == "A <a@b.test>"
    assert given({name: '"Zoe, host" <a@b.test>'})[name] == '"Zoe, host" <a@b.test>'
