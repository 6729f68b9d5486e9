"""Failures that are the input's doing, and so get a message instead of a traceback."""


class SeenitError(Exception):
    """Something that the user can put right. The message says what."""


class UnreadableError(SeenitError):
    """A file or message looks like a known format, but cannot be read."""
