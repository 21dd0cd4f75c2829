"""What webhooks and mail share: subscriptions, rate limits and the delivery schedule."""
