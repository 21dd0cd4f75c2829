"""Calls a running platform's service as another of its parts would."""

import grpc
import psutil

from roundhouse_runtime.rpc.protocol import SECRET_HEADER


class _WithSecret(grpc.UnaryUnaryClientInterceptor):
    def __init__(self, secret):
        self._secret = secret

    def intercept_unary_unary(self, continuation, details, request):
        return continuation(details._replace(metadata=[(SECRET_HEADER, self._secret)]), request)


def channel_to(platform, service):
    variables = psutil.Process(platform.pids[service]).environ()
    channel = grpc.insecure_channel(variables["ROUNDHOUSE_LISTEN"], [("grpc.enable_http_proxy", 0)])
    return grpc.intercept_channel(channel, _WithSecret(variables["ROUNDHOUSE_SERVICE_SECRET"]))
