"""The operator's work on a store: backing up, restoring and rebuilding it."""
