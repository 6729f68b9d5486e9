"""The version that follows a tool's name."""

import re
from collections.abc import Iterable
from functools import cache

_VERSION_AFTER_NAME = r"""(?xi)
    (?: \.exe )?
    (?: [/\\] [\w.-]{0,30}? (?:linux|darwin|mingw|cygwin|bsd|solaris|eabi|library|versions) [\w.-]{0,20} [/\\]
                                                     # gcc/x86_64-linux-gnu/9
      | [-_/\\@] v? | ==? | v                        # GCC/12.3.0, gcc@12, python=3.9, CUDA/v11.2
      | (?: [ ] \( [^()\n]{1,60} \) )?               # gcc (Debian 12.2.0-14) 12.2.0
        (?: [\s,:(]{1,3} (?: version | ver\.? | release | is | compilers? | toolkit | community | edition ) )*
        [\s,:("']{1,3} (?: v\.?[ ]? )?               # CUDA toolkit, version 11.2
    )?
    (?P<number> \d{1,4} (?: \.\d{1,5} | (?<=\d)_\d{1,2}(?=_|\b) ){0,3} | (?-i: R\d\d[AB]\d{0,2} ) )
    (?! \d | \.\d | :\d | [- ]?bits?\b )
"""


@cache
def _pattern() -> re.Pattern[str]:
    return re.compile(_VERSION_AFTER_NAME)


def version_after(text: str, end: int, tool: str) -> str | None:
    """The version of the tool whose name ends here."""
    match = _pattern().match(text, end)
    if match is None:
        return None
    number = match["number"].replace("_", ".")
    if number.startswith("R"):
        return number if tool == "erlang" else None
    major = int(number.partition(".")[0])
    if "." not in number and (tool == "r" or (major > 31 and major < 2000) or "\n" in match[0]):
        return None
    return number if major < 100 or 2000 <= major < 2100 else None


def distinct(versions: Iterable[str | None]) -> list[str | None]:
    """Each version once, in order, at its most exact: 4.8 and 4.8.2 are one. None only if there is no other."""
    kept: list[str] = []
    for version in filter(None, versions):
        for index, other in enumerate(kept):
            if _refines(version, other) or _refines(other, version):
                kept[index] = max(other, version, key=len)
                break
        else:
            kept.append(version)
    return [*kept] or [None]


def _refines(exact: str, rough: str) -> bool:
    return f"{exact}.".startswith(f"{rough}.")
