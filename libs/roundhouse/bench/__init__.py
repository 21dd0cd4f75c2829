"""`roundhouse bench`: real games over HTTP, measured beside a floor that has the same hops and no rules."""
