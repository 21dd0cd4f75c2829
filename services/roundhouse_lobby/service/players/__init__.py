"""Account features: sign-in, usernames, chat, bans, guest merges and erasure."""
