"""Paste a build error, get the fix."""
