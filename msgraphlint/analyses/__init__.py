"""Questions about the record: where to start, what can go wrong, and how far to trust it."""
