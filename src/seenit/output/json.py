"""One object a line."""

import re

from msgspec import json

# JSON escapes the C0 controls, but a terminal also obeys the C1 ones.
_C1_CONTROL = re.compile(rb"\xc2([\x80-\x9f])")


def line(value: object) -> bytes:
    return _C1_CONTROL.sub(lambda control: b"\\u00%02x" % control[1][0], json.encode(value)) + b"\n"
