"""Text to words: the one analysis that records and pastes share."""

import re
from collections.abc import Iterable
from zlib import crc32

LONGEST_WORD = 80

# "c++11", "_gfortran_st_write", "cs0103", "139"
_WORD = re.compile(r"\w[\w+]+")


def words_of(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.lower()) if len(word) <= LONGEST_WORD]


def fingerprints(words: Iterable[str]) -> list[int]:
    return list(map(crc32, map(str.encode, words)))
