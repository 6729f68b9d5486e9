"""Bugzilla's pages and exports. Each reader fills in a `Bug`, so that all of them give the same keys and links."""
