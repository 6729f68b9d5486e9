"""What a person wrote, apart from what they pasted, in one spelling that cues can be matched against."""

import re

from seenit_ingest.limits import PROSE_CHARACTERS

_MACHINE_LINE = re.compile(
    r"\n[ \t]*(?:"
    r"(?:[$#%>+] |R> |[{}]|/[/*]|#\w|\*{1,3} (?:libs|installing|testing|checking)|\[[ \d]|@@ |[-+]{3} \S"  # "$ make"
    r"|checking |-- |at \S+ ?\(|-[A-Za-z-]\S|[+-]\t|diff -|Index: |```"  # "checking whether it works... yes"
    r"|(?:sudo|export|setenv|apt-get|gcc|g\+\+|clang\+\+|gfortran|mpirun|\./\w+) (?!is |was |and |does |has |version)"
    r"|[\w.$\[\]-]{1,60} ?(?:[+:]?=|<-)"  # "LIBS = -lm"
    r"|\S{1,200}:\d+[:,]|(?:Error|ERROR|Warning|Debug|Info)(?: in | ?:)|make(?:\[\d+\])?: |\S{0,80}ld: ).*"
    r"|/\S+(?::.*|(?=\n))"  # "/usr/lib/libm.so: ..."
    r"|.*(?:[;{]|\\)(?=\n)"  # "int main() {"
    r")"
)
_MACHINE_LINES = re.compile(f"(?:{_MACHINE_LINE.pattern})+")
_APOSTROPHE = r"(?:['’´`]|\?{1,3})"  # Lists that keep only ASCII turn a curly one into question marks.
_NOT = re.compile(rf"n(?:{_APOSTROPHE}t|(?<=doesn)t|(?<=didn)t|(?<=don)t|(?<=isn)t|(?<=can)not)\b")
_SHORT_FORM = re.compile(rf"{_APOSTROPHE}(s|ve|m|ll|d|re)\b")
_LONG_FORMS = {"s": " is", "ve": " have", "m": " am", "ll": " will", "d": " would", "re": " are"}
_RUN_ON = re.compile(r"\.(?<=[a-z]{3}\.)(?=[A-Z][a-z]+ )")  # "Solved.Thank you"
_TOKEN = re.compile(r"\w+(?:[-+/.=:@]+\w+)*\+*|[.!](?![\w/.])|(?<![?\s] )(?<![?\n])\?(?![\w?])|[,:;]")


def prose_of(text: str) -> str:
    """The text without its logs, commands and code."""
    prose = _MACHINE_LINES.sub("\n", f"\n{_ends(text, 8 * PROSE_CHARACTERS)}\n")
    return _ends(prose, PROSE_CHARACTERS)


def is_machine_line(line: str) -> bool:
    return bool(_MACHINE_LINE.match(f"\n{line}\n"))


def spelled_out(prose: str) -> str:
    """Lower case, with short forms in full and a space around each word and stop: " . it did not work ! . "."""
    lower = _SHORT_FORM.sub(lambda short: _LONG_FORMS[short[1]], _NOT.sub(" not", _RUN_ON.sub(". ", prose).lower()))
    tokens = _TOKEN.findall(lower.replace("\n\n", " . "))
    return f" . {' '.join(tokens)} . "


def _ends(text: str, length: int) -> str:
    return text if len(text) <= 2 * length else f"{text[:length]}\n\n{text[-length:]}"
