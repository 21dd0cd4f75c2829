"""The manifests, held to Kubernetes' schemas and to the code."""

import re
import subprocess
from functools import cache

import kubernetes_validate
import pytest
import yaml

from roundhouse.local.parts import module_of
from roundhouse_kernel.titles import partners_of
from roundhouse_routing import redis_names
from roundhouse_runtime.settings import SERVICES, Settings, unknown_variable_warnings
from tests.support.deploy import files
from tests.support.deploy.cluster import DOMAIN, Cluster
from tests.support.deploy.files import COMMANDS, ROOT

WORKERS = set(COMMANDS) - {"gateway", *SERVICES}


def settings(cluster, name, root):
    """With the pod's files under `root`, since the checks look for them."""
    environment = cluster.environment(name)
    for path, text in cluster.files(name).items():
        copy = root / path.lstrip("/")
        copy.parent.mkdir(exist_ok=True)
        copy.write_text(text)
        environment = {key: value.replace(path, str(copy)) for key, value in environment.items()}
    return Settings.from_environment(environment)


def source(part):
    (package,) = ROOT.glob(f"[gs]*/{module_of(part).partition('.')[0]}")
    return "".join(path.read_text() for path in package.rglob("*.py"))


def callees(part):
    """A part that picks a channel by a variable takes it from a game, and so may call any title's rules."""
    code = source(part)
    called = {*re.findall(r'channels(?:\[|\.shared\()"(\w+)"', code), *partners_of(part)}
    if re.search(r"channels(\[|\.shared\()\w", code):
        called |= {service for service in SERVICES if re.search(r"\bRulesService\(", source(service))}
    return called


@pytest.mark.parametrize("version", ["1.30", pytest.param("1.37", marks=pytest.mark.long)])
def test_kubernetes_own_resources_fit_its_schemas(cluster, version):
    # The library reads its schemas anew at each call.
    with pytest.MonkeyPatch.context() as patch:
        utils = kubernetes_validate.utils
        patch.setattr(utils, "schema_contents", cache(utils.schema_contents))
        for resource in cluster.resources:
            if resource["kind"] != "ScaledObject":
                assert kubernetes_validate.validate(resource, version, strict=True) == version


def test_every_part_runs_its_own_command_behind_the_images_entry_point(cluster):
    assert set(cluster.workloads) == {*COMMANDS, "redis", "sentinel", "prometheus"}
    for name, command in COMMANDS.items():
        container = cluster.container(name)
        assert (container.get("command"), container["args"]) == (None, command)
        assert container["image"] == cluster.container("gateway")["image"]
        assert f"{cluster.pod(name)['securityContext']['runAsUser']}:10001" in files.last_stage()["USER"]
        assert "/tmp" in [mount["mountPath"] for mount in container["volumeMounts"]]


def test_every_setting_is_known_and_leads_somewhere(cluster, tmp_path):
    password = cluster.environment("redis")["REDISCLI_AUTH"]
    sentinels = ",".join(
        f"{host}:{cluster.ports('sentinel')['sentinel']}" for host in cluster.hosts("sentinel")
    )
    listening = {name: f"dns:///{name}.{DOMAIN}:{cluster.ports(name)['grpc']}" for name in SERVICES}

    for name in COMMANDS:
        read = settings(cluster, name, tmp_path)
        (authority,) = cluster.files(name)
        assert unknown_variable_warnings(cluster.environment(name)) == []
        assert read.addresses == listening
        assert (
            read.redis_url
            == f"rediss+sentinel://:{password}@{sentinels}/roundhouse?ssl_ca_certs={tmp_path}{authority}"
        )
        assert (read.redis_replicas, read.archive_url, read.public_metrics) == (2, files.ARCHIVE, "off")
        assert len({password, read.service_secret, read.operator_secret, ""}) == (4 if name == "lobby" else 3)
        assert read.drain_delay_seconds > 0
        assert (
            read.drain_delay_seconds + read.drain_seconds < cluster.pod(name)["terminationGracePeriodSeconds"]
        )


def test_ports_and_probes_are_where_the_parts_listen(cluster, tmp_path):
    for name in COMMANDS:
        read, container = settings(cluster, name, tmp_path), cluster.container(name)
        listens = {"metrics": read.metrics_listen}
        if name == "gateway":
            listens |= {"http": read.listen, "grpc": read.grpc_listen}
        elif name in SERVICES:
            listens |= {"grpc": read.listen}

        assert {use: f"0.0.0.0:{number}" for use, number in cluster.ports(name).items()} == listens
        assert [container[f"{probe}Probe"]["httpGet"] for probe in ("startup", "liveness", "readiness")] == [
            {"path": path, "port": "metrics"} for path in ("/livez", "/livez", "/readyz")
        ]


def test_each_selector_finds_its_own_pods_and_grpc_sees_every_replica(cluster):
    services, budgets = cluster.specs("Service"), cluster.specs("PodDisruptionBudget")

    assert set(services) == set(cluster.workloads) - WORKERS
    assert set(budgets) == set(cluster.workloads) - {"prometheus"}
    for name, workload in cluster.workloads.items():
        assert cluster.selected(workload["spec"]["selector"]) == [name]
    for name, budget in budgets.items():
        assert (cluster.selected(budget["selector"]), budget["maxUnavailable"]) == ([name], 1)
    for name, service in services.items():
        assert cluster.selected({"matchLabels": service["selector"]}) == [name]
        assert all(cluster.ports(name)[each["targetPort"]] == each["port"] for each in service["ports"])
        assert (service.get("clusterIP") == "None") == (name not in ("gateway", "prometheus"))


def test_every_pod_is_confined_and_has_its_resources(cluster):
    for name in cluster.workloads:
        pod, container = cluster.pod(name)["securityContext"], cluster.container(name)
        assert pod["runAsNonRoot"] and pod["seccompProfile"] == {"type": "RuntimeDefault"}
        assert container["securityContext"] == {
            "allowPrivilegeEscalation": False,
            "readOnlyRootFilesystem": True,
            "capabilities": {"drop": ["ALL"]},
        }
        assert set(container["resources"]["requests"]) == {"cpu", "memory"}
        assert container["resources"]["limits"]["memory"]
        assert container["livenessProbe"] and container["readinessProbe"]


def test_the_policies_allow_the_calls_that_the_code_makes_and_no_others(cluster):
    everybody = [*cluster.workloads, None]

    def callers(name, use):
        return {caller for caller in everybody if cluster.allows(caller, name, cluster.ports(name)[use])}

    calls = {part: callees(part) for part in COMMANDS}
    for service in SERVICES:
        assert callers(service, "grpc") == {part for part in COMMANDS if service in calls[part]}, service
    for part in COMMANDS:
        assert callers(part, "metrics") == {"prometheus"}
        assert cluster.allows(part, None, 5432)
    for node in "redis", "sentinel":
        assert callers(node, node) == {*COMMANDS, "redis", "sentinel"}
    assert None in callers("gateway", "http") & callers("gateway", "grpc")
    assert {name for name in cluster.workloads if cluster.allows(name, None, 443)} == {
        "notices",
        "prometheus",
    }


def test_services_scale_by_cpu_and_workers_by_the_queues_that_they_read(cluster):
    by_cpu, by_queue = cluster.specs("HorizontalPodAutoscaler"), cluster.specs("ScaledObject")

    assert (set(by_cpu), set(by_queue)) == (set(COMMANDS) - WORKERS, WORKERS)
    for name, scaler in (by_cpu | by_queue).items():
        assert scaler["scaleTargetRef"]["name"] == name
        assert (scaler.get("minReplicas") or scaler["minReplicaCount"]) == 2
        assert "replicas" not in cluster.workloads[name]["spec"]
    for name, scaler in by_queue.items():
        queries = " ".join(trigger["metadata"].get("query", "") for trigger in scaler["triggers"])
        routing = {redis_names.LIVE_QUEUE, redis_names.ANALYSIS_QUEUE, redis_names.JOBS_QUEUE}
        queues = {"bots": {"bots"}, "routing": routing}[name]
        watched = re.findall(r'roundhouse_queue_depth\{queue=~?"(.*?)"', queries)
        assert set("|".join(watched).split("|")) == queues


def test_prometheus_has_the_alerts_and_scrapes_the_parts(cluster):
    mounted = cluster.files("prometheus")
    configuration = yaml.safe_load(mounted["/etc/prometheus/prometheus.yml"])
    alerts = (ROOT / "deploy/alerts.yml").read_text()

    assert [mounted[f"/etc/prometheus/{name}"] for name in configuration["rule_files"]] == [alerts]
    (job,) = configuration["scrape_configs"]
    (kept,) = [rule["regex"] for rule in job["relabel_configs"] if rule.get("action") == "keep"]
    assert {name for name in cluster.workloads if kept in cluster.ports(name)} == set(COMMANDS)
    (watched,) = set(re.findall(r'job=~"(.*?)"', alerts))
    assert re.fullmatch(watched, job["job_name"])


def test_redis_knows_its_nodes_by_names_that_its_certificate_covers(cluster, tmp_path):
    mounted = cluster.files("redis")
    for name in "ca.crt", "tls.crt":
        (tmp_path / name).write_text(mounted[f"/tls/{name}"])
    verify = ["openssl", "verify", "-x509_strict", "-CAfile", "ca.crt", "-verify_hostname"]

    for name, variable in ("redis", "REDISES"), ("sentinel", "SENTINELS"):
        hosts = cluster.hosts(name)
        assert cluster.environment("redis")[variable].split() == hosts
        assert [cluster.environment(name, number)["SELF"] for number in range(3)] == hosts
        assert cluster.specs("Service")[name]["publishNotReadyAddresses"]
        for host in hosts:
            subprocess.run([*verify, host, "tls.crt"], cwd=tmp_path, check=True)


def test_without_secrets_nothing_is_built_and_the_error_names_the_script(tmp_path):
    ran = files.run(files.KUBECTL, "kustomize", "deploy", cwd=files.checkout(tmp_path))

    assert (ran.returncode, ran.stdout) == (1, "")
    assert "made-by-make-secrets" in ran.stderr


def test_secrets_keep_their_dollars(tmp_path):
    archive, smtp = (
        "postgresql://roundhouse:pa$word$$(x)@postgres.example/db",
        "smtps://u:a${b}$c@mail.example",
    )
    files.make_secrets(files.checkout(tmp_path), "kubernetes", archive)
    with (tmp_path / "deploy/made-by-make-secrets/secrets.env").open("a") as secrets:
        secrets.write(f"ROUNDHOUSE_SMTP_URL={smtp}\n")

    cluster = Cluster(files.kustomized(tmp_path))

    held = {key: value for name in cluster.all("Secret") for key, value in cluster.data(name).items()}
    assert (held["ROUNDHOUSE_ARCHIVE_URL"], held["ROUNDHOUSE_SMTP_URL"]) == (archive, smtp)
