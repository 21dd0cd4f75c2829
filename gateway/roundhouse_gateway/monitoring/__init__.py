"""Health checks, uptime records and metrics."""
