"""Signs webhook requests by the Standard Webhooks scheme, with a symmetric key."""

import hmac
from base64 import b64encode

KEY_BYTES = 32


def secret_of(key: bytes) -> str:
    return f"whsec_{b64encode(key).decode()}"


def signature_headers(key: bytes, message_id: str, now: float, body: bytes) -> dict[str, str]:
    """Return the headers for one attempt. The timestamp is signed too, which limits replay."""
    signature = hmac.digest(key, f"{message_id}.{int(now)}.".encode() + body, "sha256")
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now)),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }
