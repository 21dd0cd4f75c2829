"""What a player keeps beside their games: secrets, a username, chat, and the right to be forgotten."""
