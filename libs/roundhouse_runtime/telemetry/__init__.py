"""Probes, logs, metrics, traces and the watchdog."""
