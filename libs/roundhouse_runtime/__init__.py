"""What every process needs: settings, Redis connections, gRPC, Celery, scheduling and telemetry."""
