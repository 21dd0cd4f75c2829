"""What an operator sees of a process: probes, logs, metrics and traces."""
