"""The public API as JSON over HTTP, derived from its proto."""
