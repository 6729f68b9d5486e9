"""Tests that need a program from outside Python."""

import os

import pytest


def require(is_there, name):
    """A user's machine may lack it, but CI may not."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
