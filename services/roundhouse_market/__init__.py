"""The market service of 1882: the auction, stock rounds, dividends, forced sales and the score."""
