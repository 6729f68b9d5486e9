"""Memory in use, from Linux's /proc."""

import resource
from contextlib import suppress
from pathlib import Path


def resident_bytes(pid):
    """Of a process and its workers together."""
    with suppress(OSError):
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() + sum(map(resident_bytes, children))
    return 0
