"""Turn notices by email."""
