"""What webhooks and mail share: where notices go, and when to take them there."""
