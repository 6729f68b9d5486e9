"""The SQLite store. Each module is a few functions over one connection; the caller owns the transaction."""
