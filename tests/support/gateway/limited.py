"""An extra gateway with low rate limits, beside a running platform."""

import subprocess
import sys
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import grpc
import httpx
import psutil

from roundhouse.local.ports import HOST, reserved_port


@contextmanager
def limited_gateway(platform, factor="0.01"):
    with reserved_port() as port, reserved_port() as grpc_port:
        settings = psutil.Process(platform.pids["gateway"]).environ() | {
            "ROUNDHOUSE_LISTEN": f"{HOST}:{port}",
            "ROUNDHOUSE_GRPC_LISTEN": f"{HOST}:{grpc_port}",
            "ROUNDHOUSE_RATE_LIMIT": factor,
            "ROUNDHOUSE_TRUSTED_PROXIES": HOST,
        }
        with (
            subprocess.Popen([sys.executable, "-m", "roundhouse_gateway"], env=settings) as process,
            httpx.Client(base_url=f"http://{HOST}:{port}", trust_env=False, timeout=30) as http,
            grpc.insecure_channel(f"{HOST}:{grpc_port}") as channel,
        ):
            try:
                yield SimpleNamespace(
                    http=http, channel=channel, process=process, port=port, url=str(http.base_url)
                )
            finally:
                process.kill()


def is_up(gateway):
    with suppress(httpx.TransportError):
        return gateway.http.get("/livez").is_success
