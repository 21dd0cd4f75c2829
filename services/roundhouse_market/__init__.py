"""1882's market: the auction, stock rounds, prices, presidencies, payouts, forced sales and the score."""
