"""Real Redis servers on loopback, with a password: one alone, under Sentinel, or as a Cluster."""

import secrets
import signal
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import urlencode

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from roundhouse.local.ports import HOST, reserved_port
from roundhouse.local.programs import REDIS, find
from tests.support.waiting import eventually

MASTER = "roundhouse"
SLOTS = "0-5460", "5461-10922", "10923-16383"
DURABLE = [
    "appendonly yes",
    "appendfsync always",
    "aof-use-rdb-preamble no",
    'save ""',
    "repl-diskless-sync-delay 0",
]


class Node:
    def __init__(self, topology, folder, port):
        self.folder, self.port, self.id = folder, port, secrets.token_hex(20)
        self.client = Redis(
            HOST, port, password=topology.password, socket_timeout=1, retry=Retry(NoBackoff(), 0),
            protocol=2, ssl=bool(topology.tls), ssl_ca_certs=topology.tls and topology.tls["ca"],
        )  # fmt: skip
        self.options = []
        self.process = None

    @property
    def pid(self):
        return self.process.pid

    def ask(self, *command):
        """The reply, or None if the node does not answer."""
        try:
            return self.client.execute_command(*command)
        except RedisError:
            return None

    def info(self):
        return self.ask("INFO") or {}


class Topology:
    """`nodes` hold the data. `tls` has the paths of a `ca`, and of a `pem` with a key and its certificate."""

    def __init__(self, folder, stack, tls):
        self.password, self.tls = secrets.token_hex(8), tls
        self.nodes, self.sentinels = [], []
        self.url = ""
        self._folder, self._stack, self._program = folder, stack, find(REDIS)

    def masters(self):
        """The nodes that answer and have the role. One that has just come back may claim it for a moment."""
        return [node for node in self.nodes if node.info().get("role") == "master"]

    def replicas(self):
        return [node for node in self.nodes if node.info().get("role") == "slave"]

    def followers(self, master):
        return [node for node in self.replicas() if node.info().get("master_port") == master.port]

    def kill(self, node):
        node.process.kill()
        node.process.wait()

    def restart(self, node):
        self.kill(node)
        self._start(node)
        eventually(node.info)

    def restart_all(self):
        """As after a power cut, with the Sentinels."""
        for node in *self.sentinels, *self.nodes:
            self.kill(node)
        for node in *self.nodes, *self.sentinels:
            self._start(node)
            eventually(node.info)

    def freeze(self, node):
        node.process.send_signal(signal.SIGSTOP)

    def thaw(self, node):
        node.process.send_signal(signal.SIGCONT)

    def is_whole(self):
        """Every node is up, every replica follows its master, and a failover could begin."""
        info = [node.info() for node in self.nodes]
        masters = [each for each in info if each.get("role") == "master"]
        followers = [each for each in info if each.get("master_link_status") == "up"]
        online = sum(
            master.get(f"slave{number}", {}).get("state") == "online"
            for master in masters
            for number in range(master["connected_slaves"])
        )
        clustered = bool(info[0].get("cluster_enabled"))
        return (
            len(masters) == (len(SLOTS) if clustered else 1)
            and len(followers) == online == len(info) - len(masters)
            and all(map(self._is_watching, self.sentinels))
            and not (clustered and any(map(_reports_failure, self.nodes)))
        )

    def _is_watching(self, sentinel):
        replicas = sentinel.ask("SENTINEL", "REPLICAS", MASTER) or []
        healthy = [each for each in replicas if each[each.index(b"flags") + 1] == b"slave" and b"ok" in each]
        return len(healthy) == len(self.nodes) - 1

    def _port(self):
        return self._stack.enter_context(reserved_port())

    def _node(self, name):
        (folder := self._folder / name).mkdir(parents=True)
        node = Node(self, folder, self._port())
        self._stack.callback(node.client.close)
        return node

    def _launch(self, node, lines):
        common = [f"bind {HOST}", f"requirepass {self.password}", "logfile redis.log"]
        if self.tls:
            common += ["port 0", f"tls-port {node.port}", "tls-auth-clients no", "tls-replication yes"]
            common += [f'tls-{part}-file "{self.tls["pem"]}"' for part in ("cert", "key")]
            common += [f'tls-ca-cert-file "{self.tls["ca"]}"', "tls-cluster yes"]
        else:
            common += [f"port {node.port}"]
        (node.folder / "redis.conf").write_text("\n".join([*common, *lines, ""]))
        self._start(node)
        self._stack.callback(self.kill, node)

    def _launch_data(self, node, *lines):
        self._launch(node, [*DURABLE, f"masterauth {self.password}", *lines])

    def _start(self, node):
        node.process = subprocess.Popen([self._program, "./redis.conf", *node.options], cwd=node.folder)

    def _ready(self, kind, nodes, path=""):
        hosts = ",".join(f"{HOST}:{node.port}" for node in nodes)
        scheme, query = "redis", ""
        if self.tls:
            scheme, query = "rediss", "?" + urlencode({"ssl_ca_certs": self.tls["ca"]})
        self.url = f"{scheme}{kind}://:{self.password}@{hosts}{path}{query}"
        eventually(self.is_whole)
        return self


def _reports_failure(node):
    info = node.ask("CLUSTER", "INFO") or b""
    return b"cluster_state:ok" not in info or b"fail" in (node.ask("CLUSTER", "NODES") or b"fail")


@contextmanager
def running_single(folder, *, tls=None):
    with ExitStack() as stack:
        redis = Topology(folder, stack, tls)
        redis.nodes = [redis._node("redis")]
        redis._launch_data(redis.nodes[0])
        yield redis._ready("", redis.nodes)


@contextmanager
def running_sentinel(folder, *, replicas=1, down_after_ms=1500, tls=None):
    """A master, its replicas and three Sentinels."""
    with ExitStack() as stack:
        redis = Topology(folder, stack, tls)
        master, *followers = redis.nodes = [redis._node(f"redis-{n}") for n in range(1 + replicas)]
        redis._launch_data(master)
        eventually(master.info)
        for node in followers:
            redis._launch_data(node, f"replicaof {HOST} {master.port}")
        eventually(redis.is_whole)
        redis.sentinels = [redis._node(f"sentinel-{n}") for n in range(3)]
        for node in redis.sentinels:
            node.options = ["--sentinel"]
            lines = [
                f"myid {node.id}",
                f"monitor {MASTER} {HOST} {master.port} 2",
                f"auth-pass {MASTER} {redis.password}",
                f"down-after-milliseconds {MASTER} {down_after_ms}",
                f"failover-timeout {MASTER} 4000",
                # Listing the other Sentinels saves waiting for them to discover each other.
                *(f"known-sentinel {MASTER} {HOST} {o.port} {o.id}" for o in redis.sentinels if o != node),
            ]
            redis._launch(node, [f"sentinel {line}" for line in lines])
        yield redis._ready("+sentinel", redis.sentinels, f"/{MASTER}")


@contextmanager
def running_cluster(folder, *, down_after_ms=1500, tls=None):
    """Three masters with a replica each. A prewritten nodes.conf saves the wait for CLUSTER MEET."""
    with ExitStack() as stack:
        redis = Topology(folder, stack, tls)
        nodes = redis.nodes = [redis._node(f"redis-{n}") for n in range(2 * len(SLOTS))]
        buses = {node: redis._port() for node in nodes}
        for node in nodes:
            table = []
            for number, other in enumerate(nodes):
                follows, shard = divmod(number, len(SLOTS))
                role = f"slave {nodes[shard].id}" if follows else "master -"
                table.append(
                    f"{other.id} {HOST}:{other.port}@{buses[other]} {'myself,' * (other is node)}{role} "
                    f"0 0 {shard + 1} connected{'' if follows else ' ' + SLOTS[shard]}\n"
                )
            (node.folder / "nodes.conf").write_text("".join(table) + "vars currentEpoch 3 lastVoteEpoch 0\n")
            redis._launch_data(
                node,
                "cluster-enabled yes",
                f"cluster-port {buses[node]}",
                f"cluster-node-timeout {down_after_ms}",
                "cluster-replica-validity-factor 0",
                "cluster-require-full-coverage no",
            )
        yield redis._ready("+cluster", nodes[: len(SLOTS)])


TOPOLOGIES = {"single": running_single, "sentinel": running_sentinel, "cluster": running_cluster}
