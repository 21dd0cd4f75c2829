"""How Redis is reached: alone, under Sentinel or as a Cluster. See docs/operating.md."""
