"""The command that failed, the flags that matter and the GPU architectures."""

import re

from seenit_ingest.limits import COMMAND_CHARACTERS
from seenit_ingest.toolchain.words import Words

LINES_BEFORE_ERROR = 30
# g++ -O2 -c grid.cpp
_COMMAND = r"(?:\$ \S|(?:\S{0,200}[/-])?(?:gcc|g\+\+|cc|c\+\+|clang(?:\+\+)?|gfortran|nvcc|mpi\w+)(?:-[\d.]+)? +-)"
# -O2 -std=c++17 -fopenmp
_FLAG = (
    r"-(?<![^\s=\"']-)(?:O[0-3sgz]|std=[\w+]+|fopenmp[\w=,-]*|fsanitize=[\w,]+|flto|static|m32|march=[\w.-]+)(?![\w-])"
)
# sm_80, gfx90a
_GPU = r"\b(?:sm_\d{2,3}a?|gfx\d{2,4}[a-f]?)\b"


def failed_command(text: str, error_line: int) -> str | None:
    """The last command before the error."""
    lines = text.split("\n", error_line)[:error_line][-LINES_BEFORE_ERROR:-1]
    found = (line.strip() for line in reversed(lines) if re.match(_COMMAND, line.strip()))
    return next((line.removeprefix("$ ")[:COMMAND_CHARACTERS] for line in found), None)


def flags_in(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(_FLAG, text))) if "-" in text else []


def gpu_architectures_in(words: Words) -> list[str]:
    return list(dict.fromkeys(re.findall(_GPU, words.text))) if words.present & {b"sm", b"gfx"} else []
