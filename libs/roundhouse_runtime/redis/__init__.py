"""Clients for a single Redis, Sentinel or a Cluster. See docs/operating.md."""
