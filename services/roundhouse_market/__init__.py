"""The market service of the rail titles: the auction, stock rounds, dividends, forced sales and the score."""
