"""A player's feed, posted to URLs of theirs."""
