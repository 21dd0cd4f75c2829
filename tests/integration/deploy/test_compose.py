"""The image and docker-compose.yml, held to the code."""

import tomllib
from pathlib import Path

import pytest

from roundhouse_runtime.settings import SERVICES, Settings, read_variables, unknown_variable_warnings
from tests.support.deploy import files
from tests.support.deploy.files import COMMANDS, ROOT, port

SECRETS = ("REDIS_PASSWORD", "ROUNDHOUSE_SERVICE_SECRET", "ROUNDHOUSE_OPERATOR_SECRET")


def settings(compose, name):
    return Settings.from_environment(compose["services"][name]["environment"])


def test_every_part_runs_its_own_command_in_the_one_image(compose):
    parts = {name: service for name, service in compose["services"].items() if name != "redis"}

    assert {name: part["command"] for name, part in parts.items()} == COMMANDS
    assert {part["image"] for part in parts.values()} == {p["image"] for p in parts.values() if "build" in p}
    assert not any(part["entrypoint"] for part in parts.values())


def test_every_setting_is_known_and_leads_somewhere(compose):
    password = compose["services"]["redis"]["environment"]["REDISCLI_AUTH"]
    listening = {name: f"dns:///{name}:{port(settings(compose, name).listen)}" for name in SERVICES}

    for name in COMMANDS:
        service, read = compose["services"][name], settings(compose, name)
        assert unknown_variable_warnings(service["environment"]) == []
        assert read.addresses == listening
        assert read.redis_url == f"redis://:{password}@redis:6379/0"
        assert len({password, read.service_secret, read.operator_secret, ""}) == (4 if name == "lobby" else 3)
        assert read.drain_delay_seconds + read.drain_seconds < int(service["stop_grace_period"][:-1])
        (volume,) = service["volumes"]
        assert Path(read.archive_url.removeprefix("sqlite:///")).parent == Path(volume["target"])
        assert volume["source"] in compose["volumes"]
        assert volume["target"] in files.last_stage()["RUN"], "a new volume takes its owner from the image"


def test_only_the_gateway_is_published_and_every_part_can_be_scaled(compose):
    gateway, published = settings(compose, "gateway"), compose["services"]["gateway"]["ports"]

    assert [name for name, service in compose["services"].items() if "ports" in service] == ["gateway"]
    assert [each["target"] for each in published] == [port(gateway.listen), port(gateway.grpc_listen)]
    assert [(each["host_ip"], each["published"]) for each in published] == [
        ("127.0.0.1", "8000-8007"),
        ("127.0.0.1", "9000-9007"),
    ]
    assert gateway.public_metrics == "off"
    assert not any({"container_name", "network_mode"} & set(each) for each in compose["services"].values())


def test_every_container_is_confined_and_checked(compose):
    assert files.last_stage()["USER"] == ["10001:10001"]
    assert compose["services"]["redis"]["user"] == "redis"
    for service in compose["services"].values():
        assert (service["read_only"], service["cap_drop"]) == (True, ["ALL"])
        assert service["healthcheck"]["test"] and service["volumes"] and service["restart"]


@pytest.mark.parametrize("missing", SECRETS)
def test_a_missing_secret_says_how_to_make_it(tmp_path, missing):
    others = {name: "x" * 32 for name in SECRETS if name != missing}

    ran = files.run(files.COMPOSE, "config", cwd=files.checkout(tmp_path), **others)

    assert ran.returncode != 0
    assert f"{missing} is missing a value: run deploy/make-secrets.sh compose" in ran.stderr


def test_making_secrets_again_keeps_them_and_the_operators_own_lines(tmp_path):
    dotenv = files.checkout(tmp_path) / ".env"
    files.make_secrets(tmp_path, "compose")
    first, *_ = dotenv.read_text().splitlines()
    dotenv.write_text(f"{first}\nHTTP_PORTS=8080")
    (tmp_path / "settings.env").write_text("ROUNDHOUSE_PUBLIC_URL=https://play.example\n")

    files.make_secrets(tmp_path, "compose")

    services = files.composed(tmp_path)["services"]
    assert first == f"REDIS_PASSWORD={services['redis']['environment']['REDISCLI_AUTH']}"
    assert services["gateway"]["ports"][0]["published"] == "8080"
    assert services["notices"]["environment"]["ROUNDHOUSE_PUBLIC_URL"] == "https://play.example"
    assert dotenv.stat().st_mode & 0o077 == 0


def test_settings_env_wins_over_every_default_and_keeps_its_dollars(tmp_path):
    own = {
        "ROUNDHOUSE_ARCHIVE_URL": "postgresql://roundhouse:pa$word$$1@postgres.example/roundhouse",
        "ROUNDHOUSE_REDIS_URL": "rediss://:$ecret@redis.example:6380/0",
        "ROUNDHOUSE_SMTP_URL": "smtps://turns:a${b}c@mail.example",
        "ROUNDHOUSE_MAIL_FROM": "Table #1 <turns@play.example>",
        "ROUNDHOUSE_SERVICE_SECRET": "the-$ervice-secret",
        "ROUNDHOUSE_OPERATOR_SECRET": "the-operator$-secret",
        "ROUNDHOUSE_PUBLIC_METRICS": "on",
        "ROUNDHOUSE_LOG_FORMAT": "text",
        "ROUNDHOUSE_DRAIN_SECONDS": "5",
    }
    files.make_secrets(files.checkout(tmp_path), "compose")
    (tmp_path / "settings.env").write_text("# Ours\n\n" + "".join(f"{n}={v}\n" for n, v in own.items()))

    compose = files.composed(tmp_path)

    for name in COMMANDS:
        assert own.items() <= read_variables(compose["services"][name]["environment"]).items()


def test_an_operators_own_secrets_keep_their_dollars(tmp_path):
    (files.checkout(tmp_path) / ".env").write_text(
        "".join(f"{name}=my-very-own-pa$word\n" for name in SECRETS)
    )
    for _ in range(2):
        files.make_secrets(tmp_path, "compose")

    compose = files.composed(tmp_path)

    lobby = settings(compose, "lobby")
    assert lobby.redis_url == "redis://:my-very-own-pa$word@redis:6379/0"
    assert lobby.service_secret == lobby.operator_secret == "my-very-own-pa$word"
    assert compose["services"]["redis"]["environment"]["REDISCLI_AUTH"] == "my-very-own-pa$word"


def test_the_build_is_given_all_that_the_wheel_takes():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    needed = [*packages, project["project"]["readme"], *project["project"]["license-files"]]
    needed.append("constraints.txt")

    assert [path for path in needed if not any(map(Path(path).is_relative_to, files.build_context()))] == []
