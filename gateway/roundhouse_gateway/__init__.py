"""The one public API."""
