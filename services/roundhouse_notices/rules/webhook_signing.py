"""The Standard Webhooks scheme, with a symmetric key."""

import hmac
from base64 import b64encode

KEY_BYTES = 32


def secret_of(key: bytes) -> str:
    return f"whsec_{b64encode(key).decode()}"


def signed(key: bytes, message_id: str, now: float, body: bytes) -> dict[str, str]:
    """The headers for one attempt. Its time is signed too, so that a recording soon goes stale."""
    signature = hmac.digest(key, f"{message_id}.{int(now)}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now)),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
