"""The manifests' own Redis and Sentinel commands, settings and probes, as six local processes with TLS."""

import asyncio
import re
import shutil
import signal
import sys
from contextlib import suppress
from functools import partial

import pytest
import trustme
from redis import AuthenticationError, Redis, RedisError

from roundhouse_eventstore.streams.store import EventStore
from roundhouse_runtime.celery.workers import celery_app
from roundhouse_runtime.settings import Settings
from tests.support.deploy.cluster import DOMAIN
from tests.support.deploy.containers import Containers, redis_path
from tests.support.waiting import eventually

pytestmark = [
    pytest.mark.long,
    pytest.mark.timeout(900),
    pytest.mark.skipif(sys.platform != "linux", reason="it needs many loopback addresses"),
]
REDISES, SENTINELS = ([f"{name}-{number}" for number in range(3)] for name in ("redis", "sentinel"))


class Pods:
    """Addresses stand in for host names, so the certificate is the test's."""

    def __init__(self, cluster, containers):
        self.cluster, self.containers = cluster, containers
        self.mounts, self.written = containers.home("mounts"), []
        (self.mounts / "node.sh").write_text(cluster.files("redis")["/scripts/node.sh"])
        authority = trustme.CA()
        certificate = authority.issue_cert(*map(containers.address, REDISES + SENTINELS))
        authority.cert_pem.write_to_path(self.mounts / "ca.crt")
        certificate.cert_chain_pems[0].write_to_path(self.mounts / "tls.crt")
        certificate.private_key_pem.write_to_path(self.mounts / "tls.key")

    def _run(self, how, pod, command):
        name, _, number = pod.partition("-")
        environment = self.cluster.environment(name, number)
        for key in "SELF", "REDISES", "SENTINELS":
            hosts = environment[key].split()
            environment[key] = " ".join(self.containers.address(host.partition(".")[0]) for host in hosts)
        environment |= {"PATH": redis_path(), "TLS": str(self.mounts), "ADDRESS": environment["SELF"]}
        words = [word.replace("/scripts", str(self.mounts)) for word in command(self.cluster.container(name))]
        return how(pod, words, environment)

    def start(self, *pods):
        for pod in pods:
            self._run(self.containers.start, pod, lambda container: container["command"])

    def is_ready(self, pod):
        return self._run(self.containers.passes, pod, lambda each: each["readinessProbe"]["exec"]["command"])

    def kill(self, *pods, with_volume=False):
        for pod in pods:
            self.containers.stop(pod, signal.SIGKILL)
            if with_volume:
                shutil.rmtree(self.containers.home(pod))

    def client(self, pod, **options):
        name = pod.partition("-")[0]
        options = {"password": self.cluster.environment(name)["REDISCLI_AUTH"], "retry": None} | options
        place = self.containers.address(pod), self.cluster.ports(name)[name]
        return Redis(*place, ssl=True, ssl_ca_certs=self.mounts / "ca.crt", decode_responses=True, **options)

    def settings(self, part):
        environment = self.cluster.environment(part)
        url = environment["ROUNDHOUSE_REDIS_URL"].replace("/tls/", f"{self.mounts}/")
        url = re.sub(rf"(sentinel-\d)\.sentinel\.{DOMAIN}", lambda pod: self.containers.address(pod[1]), url)
        # The archive's host is made up.
        return Settings.from_environment(
            environment | {"ROUNDHOUSE_REDIS_URL": url, "ROUNDHOUSE_ARCHIVE_URL": ""}
        )

    def hasten_failovers(self):
        """The Sentinels forget this when they restart."""

        def hastened(pod):
            with suppress(RedisError), self.client(pod) as sentinel:
                for option, ms in ("down-after-milliseconds", 1000), ("failover-timeout", 2000):
                    sentinel.sentinel_set("roundhouse", option, ms)
                return True

        for pod in SENTINELS:
            eventually(partial(hastened, pod))

    def named_master(self):
        with self.client(SENTINELS[0]) as sentinel:
            address = sentinel.sentinel_master("roundhouse")["ip"]
        return next(pod for pod in REDISES if self.containers.address(pod) == address)

    def master(self, redises=REDISES):
        """Waits until these nodes have one master, on which all the Sentinels agree, and writes to it."""

        def settled():
            with suppress(RedisError):
                roles = {pod: self.client(pod).info("replication") for pod in redises}
                masters = [pod for pod in redises if roles[pod]["role"] == "master"]
                views = [self.client(pod).sentinel_master("roundhouse") for pod in SENTINELS]
                seen = {(v["ip"], v["flags"], v["num-slaves"], v["num-other-sentinels"]) for v in views}
                if len(masters) == 1 and seen == {(self.containers.address(masters[0]), "master", 2, 2)}:
                    return roles[masters[0]]["connected_slaves"] == len(redises) - 1 and masters[0]
            return None

        master = eventually(lambda: all(map(self.is_ready, redises + SENTINELS)) and settled(), 120)
        with self.client(master) as client:
            assert client.lrange("written", 0, -1) == self.written
            self.written.append(master)
            eventually(lambda: client.info("replication")["min_slaves_good_slaves"])
            client.rpush("written", master)
            assert client.wait(len(redises) - 1, 4000) == len(redises) - 1
            assert client.waitaof(1, len(redises) - 1, 4000) == [1, len(redises) - 1]
        return master


async def ping(settings):
    store = EventStore.open(settings)
    try:
        await store.ping()
    finally:
        await store.close()


def test_redis_comes_back_right_after_a_failover_a_power_cut_and_lost_volumes(cluster, tmp_path):
    with Containers(tmp_path) as containers:
        pods = Pods(cluster, containers)
        assert not pods.is_ready("redis-0") and not pods.is_ready("sentinel-0")
        pods.start(*REDISES, *SENTINELS)
        assert pods.master() == "redis-0"
        for pod in "redis-0", "sentinel-0":
            with pytest.raises(AuthenticationError):
                pods.client(pod, password=None).ping()

        pods.kill("redis-0")
        successor = pods.master(REDISES[1:])
        pods.start("redis-0")
        assert pods.master() == successor

        settings = pods.settings("operations")
        asyncio.run(ping(settings))
        with celery_app(settings, "routing") as app:
            app.send_task("search", ignore_result=True)
        assert pods.client(successor).llen(f"{settings.prefix}:celery:routing") == 1

        pods.kill(*REDISES, *SENTINELS)
        pods.start(*REDISES, *SENTINELS)
        master = pods.master()

        pods.kill("sentinel-0", with_volume=True)
        pods.start("sentinel-0")
        assert pods.master() == master

        pods.kill(master, with_volume=True)
        waits = containers.log(master).count("has lost its data")
        pods.start(master)
        assert pods.master() != master
        assert containers.log(master).count("has lost its data") > waits


def test_an_emptied_replica_is_never_promoted_when_the_master_starts_last(cluster, tmp_path):
    with Containers(tmp_path) as containers:
        pods = Pods(cluster, containers)
        pods.start(*REDISES, *SENTINELS)
        master = pods.master()
        for repeat in range(20):
            replicas = [pod for pod in REDISES if pod != master]
            emptied, whole = replicas[:: 1 if repeat % 2 else -1]
            pods.kill(emptied, with_volume=True)
            pods.kill(master, whole, *SENTINELS)

            pods.start(*SENTINELS, *replicas)
            pods.hasten_failovers()
            eventually(lambda old=master: pods.named_master() != old)
            assert pods.named_master() == whole
            pods.start(master)
            # This also compares the new master's data with all that was written.
            master = pods.master()


def test_an_emptied_master_erases_nobody_though_the_sentinels_were_emptied_too(cluster, tmp_path):
    with Containers(tmp_path) as containers:
        pods = Pods(cluster, containers)
        pods.start(*REDISES, *SENTINELS)
        assert pods.master() == "redis-0"
        pods.kill(*REDISES[1:])
        pods.kill("redis-0", *SENTINELS, with_volume=True)
        waits = containers.log("redis-0").count("has lost its data")

        pods.start(*REDISES, *SENTINELS)
        eventually(lambda: containers.log("redis-0").count("has lost its data") > waits + 5)

        for pod in REDISES[1:]:
            assert pods.client(pod).lrange("written", 0, -1) == pods.written
