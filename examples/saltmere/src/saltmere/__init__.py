"""Saltmere, a small invented rail title."""
