"""A game that the first release exported, whose last action today's rules refuse."""

import gzip
from pathlib import Path

OLD = gzip.decompress(Path(__file__).with_name("below_least_price.json.gz").read_bytes())
"""The last action buys a train for $4, below the minimum price after an emergency sale."""
