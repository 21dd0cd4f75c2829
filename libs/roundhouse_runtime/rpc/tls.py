"""Optional TLS between services."""

import ssl
from pathlib import Path

import grpc

from roundhouse_runtime.settings import SettingsError, Tls


def channel_credentials(tls: Tls) -> grpc.ChannelCredentials:
    try:
        ssl.create_default_context(cafile=tls.ca)
    except OSError:
        raise SettingsError("ROUNDHOUSE_SERVICE_TLS_CA must name a readable PEM certificate.") from None
    return grpc.ssl_channel_credentials(Path(tls.ca).read_bytes())


def server_credentials(tls: Tls) -> grpc.ServerCredentials:
    try:
        # gRPC would say only that it cannot listen.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(tls.cert, tls.key, password="")
    except OSError:
        raise SettingsError(
            "ROUNDHOUSE_SERVICE_TLS_CERT and _KEY must name a readable PEM certificate and its plain key."
        ) from None
    return grpc.ssl_server_credentials([(Path(tls.key).read_bytes(), Path(tls.cert).read_bytes())])
