import json
import logging
import re
import traceback

import pytest

from roundhouse_runtime.settings import (
    PREFIX,
    Settings,
    SettingsError,
    read_variables,
    unknown_variable_warnings,
)
from roundhouse_runtime.telemetry.logs import LogFormatter
from roundhouse_runtime.telemetry.request_context import RequestContext
from tests.support.paths import ROOT

SECRET = "correct-horse-battery"


def settings(**more):
    given = {"REDIS_URL": "redis://127.0.0.1"} | more
    return Settings.from_environment({PREFIX + name: str(value) for name, value in given.items()})


def test_the_docs_list_every_variable_once_with_its_default():
    row = re.compile(r"^\| `ROUNDHOUSE_(\w+)` \| ?(?:`([^`]*)`)? ?\|", re.M)
    rows = max((row.findall(page.read_text()) for page in ROOT.glob("docs/*.md")), key=len)
    assert sorted(name.lower() for name, _ in rows) == sorted(Settings.model_fields)
    defaults = {PREFIX + name: default for name, default in rows}
    assert dict(Settings.parse(defaults)) == dict(Settings())
    for name, default in rows:
        assert bool(default) == bool(getattr(Settings(), name.lower()) not in ("", None)), name


def test_every_setting_has_a_description():
    assert all(field.description for field in Settings.model_fields.values())


def test_the_code_names_no_variable_that_the_table_lacks():
    sources = [file for top in ("libs", "services", "gateway") for file in ROOT.glob(f"{top}/round*/**/*.py")]
    named = {name for file in sources for name in re.findall(r"ROUNDHOUSE_[A-Z_]*[A-Z]\b", file.read_text())}
    assert len(named) > 15
    assert unknown_variable_warnings(dict.fromkeys(named, "")) == []


@pytest.mark.parametrize(
    "name", [name.upper() for name, field in Settings.model_fields.items() if field.metadata]
)
def test_a_bad_value_is_refused_by_name_and_not_repeated(name):
    with pytest.raises(SettingsError, match=f"^{PREFIX}{name} must be") as refused:
        settings(**{name: f"{SECRET} 2"})
    assert SECRET not in "".join(traceback.format_exception(refused.value))
    assert refused.value.__context__ is None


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
    assert found.service_secret == found.smtp_url == SECRET
    assert SECRET not in repr(found)


def test_only_a_misspelt_name_is_reported():
    others = "TOKEN SERVER URL PORT SERVICE_HOST MAP_SERVICE_PORT_GRPC MAP_PORT_9000_TCP_ADDR PREFIX_FILE"
    assert unknown_variable_warnings({PREFIX + name: "1" for name in [*others.split(), "REDIS_ULR"]}) == [
        "ROUNDHOUSE_REDIS_ULR is not a setting, and is ignored. Did you mean ROUNDHOUSE_REDIS_URL?"
    ]


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_log_hides_the_secrets_that_an_error_quotes(form):
    quoted = f"{SECRET} redis://:hunter2@host Bearer hunter3 /events?ticket=hunter4&after=1"
    error = ValueError(quoted)
    record = logging.LogRecord("name", logging.ERROR, "", 0, "at %s", (quoted,), (ValueError, error, None))
    with RequestContext("call", "abc-1"):
        line = LogFormatter("map", settings(SERVICE_SECRET=SECRET, LOG_FORMAT=form)).format(record)
    assert "hunter" not in line and SECRET not in line
    assert line.count("redis://[hidden]@host") == 2
    assert json.loads(line)["request_id"] == "abc-1" if form == "json" else "[abc-1]" in line


def test_quotes_around_a_whole_value_are_dropped():
    name = "ROUNDHOUSE_MAIL_FROM"
    assert read_variables({name: "'A <a@b.test>'"})[name] == "A <a@b.test>"
    assert read_variables({name: '"Zoe, host" <a@b.test>'})[name] == '"Zoe, host" <a@b.test>'
