"""Bytes in, records out. Internal to seenit."""
