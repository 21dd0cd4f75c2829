"""The lobby service: accounts, chat, game lists, and creating, joining and administering games."""
