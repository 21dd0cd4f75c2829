"""gRPC between the platform's own processes. A Refusal raised in a servicer is raised again by `call`."""

from roundhouse_runtime.rpc.client import DEADLINE as DEADLINE
from roundhouse_runtime.rpc.client import Channels as Channels
from roundhouse_runtime.rpc.client import call as call
from roundhouse_runtime.rpc.client import translate_rpc_errors as translate_rpc_errors
from roundhouse_runtime.rpc.protocol import MAX_MESSAGE_BYTES as MAX_MESSAGE_BYTES
from roundhouse_runtime.rpc.server import Register as Register
from roundhouse_runtime.rpc.server import caller_of as caller_of
from roundhouse_runtime.rpc.server import serve as serve
from roundhouse_runtime.rpc.server import serving as serving
