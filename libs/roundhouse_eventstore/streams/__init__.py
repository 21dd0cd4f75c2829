"""Append-only streams of any kind, and the inboxes that appends fill."""
