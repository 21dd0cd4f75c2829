"""The general rules. They name no card: what a card changes, it does through `moments`."""
