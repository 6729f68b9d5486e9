"""The write path: places -> documents -> items (stored) -> threads -> records (stored) -> index."""
