"""Posts a player's feed to their webhooks."""
