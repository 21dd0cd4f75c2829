"""The general rules. They name no card: cards change them through the hooks in `moments`."""
