"""`roundhouse bench`: real games over HTTP, beside a baseline (the floor) with the same hops and no rules."""
