"""Hide e-mail addresses, however they are spelt, and phone numbers.

An address is found by its "at", since a pattern that starts with a literal keeps a scan of hundreds of megabytes
fast. The name before it is then read backwards.
"""

import re

_GENERIC_ENDINGS = (
    "com|org|net|edu|gov|mil|int|info|biz|name|pro|aero|coop|asia|cat|dev|app|xyz|tech|email|online|site|cloud"
    "|space|science|software|systems|engineer|works|team|studio|ninja|rocks|club|live|world|one|example|test|invalid|local"
)
_ENDING = rf"(?:{_GENERIC_ENDINGS}|{_GENERIC_ENDINGS.upper()}|(?!so)[a-z]{{2}}|[A-Z]{{2}}|Com|Org|Net|Edu)"
_DOT = r"(?:\.| ?[(\[{<+_-] ?(?i:dot|\.) ?[)\]}>+_-] ?| (?i:dot) )"  # ".", " (dot) ", " DOT "
_ANY_ENDING = r"[A-Za-z]{2,24}(?=>| wrote)"  # Elsewhere "mesh@cells.inner" is more often code.
_DOMAIN = rf"(?P<domain>(?:[A-Za-z0-9][\w-]{{0,62}}{_DOT}){{1,6}}(?:{_ENDING}|{_ANY_ENDING}))(?!\w|\.\w)"
_GARBLED = r"(?P<domain>[\w@|.-]{3,100})"
_GAP = r"(?: | ?\r?\n[>| ]{0,16})"  # A space, or a mail's wrap with its quote marks.
_NOT_A_PLACE = r"(?!/|:\d|\((?!mailto))"  # "at example.org/faq", "at mesh.cc:12", "at app.Main.go(Main.java)"

# Spellings that are addresses wherever they stand.
_CERTAIN = [
    re.compile(rf"@(?<=[\w+'\"-]@){_DOMAIN}"),  # ada@example.org
    re.compile(rf"%40{_DOMAIN}"),  # ada%40example.org
    re.compile(rf"&#(?:0?64|x40);{_DOMAIN}"),  # ada&#64;example.org
    re.compile(rf"at(?<=[(\[{{<+_-]at)[)\]}}>+_-] ?{_DOMAIN}"),  # ada (at) example.org
    re.compile(rf"AT(?<=[(\[{{<+_ -]AT)[)\]}}>+_ -] ?{_DOMAIN}{_NOT_A_PLACE}"),  # ada AT example DOT org
    # Some lists swap letters as well: @d@ @end|ng |rom ex@mp|e@org, @d@ m@iii@g oii ex@mpie@org
    re.compile(rf"@end[i|]ng{_GAP}[f|]rom{_GAP}{_GARBLED}"),
    re.compile(rf"m@i[il|]i[@n]g{_GAP}o[if|]{{2}}{_GAP}{_GARBLED}"),
]
# Spellings that prose has too: "hosted at example.org", "look at configure.ac".
_LIKELY = [
    re.compile(rf"at(?<=\sat){_GAP}{_DOMAIN}{_NOT_A_PLACE}"),  # ada at example.org
    re.compile(rf"using(?<=\susing){_GAP}{_DOMAIN}{_NOT_A_PLACE}"),  # ada using example.org
    re.compile(rf"@(?<= @) {_DOMAIN}{_NOT_A_PLACE}"),  # ada @ example.org
]
# Reversed, so that it reads from the "at" backwards: the "ada.l (" of "ada.l (at) example.org".
_NAME_BACKWARDS = re.compile(r"[(\[{<+_'\"-]?(?:[>| ]{0,16}\n\r?)? {0,2}(?P<name>(?:[\w.+%=|@-]| (?i:tod) ){1,80})")
_LONGEST_NAME = 100
_PROSE = re.compile(
    r"look(?:s|ed|ing)?|available|hosted|found|located|archives?d?|is|are|was|be|am|it|them|this|that|here|there|me|us"
    r"|and|or|not|up|on|by|when|while|site|page|server|mirror|repository|online|error|fail(?:s|ed)|points?|pointing|\W+",
    re.I,
)
_FILE_OR_SITE = re.compile(r"www\..*|[^.]+\.(?:ac|am|cc|cs|cu|go|gz|hh|in|js|md|mk|pm|py|rb|rs|sh|xz)|.*\.tar\..z")
_ACCOUNTS = ("git", "hg", "svn", "anonymous", "anoncvs")  # "git@example.org:mesh.git" is a command's argument.

_LABELS = ("tel", "telephone", "telefon", "phone", "ph:", "fax", "mobile:", "mobil:", "cell:", "voice:", "office:")
_LABEL = "|".join(
    rf"{spelt}(?<![A-Za-z]{spelt})" for label in _LABELS for spelt in (label, label.capitalize(), label.upper())
)
_PHONES = [
    re.compile(
        rf"((?:{_LABEL})[.:#?\s]{{0,12}})[x+( -]{{0,4}}\d(?:(?:[ ./()+-]|%2[089]){{0,3}}\d){{6,16}}"
    ),  # Tel: 555 0104
    re.compile(r"\+(?<![\w)]\+)()[1-9]\d{0,2}[ (-](?:[ ()-]{0,3}\d){8,13}(?![ .,]?\d)"),  # +44 20 7946 0123
    re.compile(
        r"[(2-9](?<![\w./(-].)()(?:(?<=\()[2-9]\d\d\) ?|(?<!\()\d\d-)\d{3}-\d{4}(?![\w-]|\.\w)"
    ),  # (212) 555-0104
]


def masked(text: str) -> str:
    """`ada.lovelace@example.org` becomes `ada…@…`. `memcpy@GLIBC_2.14` and `gcc@12.2` stay."""
    for pattern in _CERTAIN:
        text = _without_addresses(text, pattern, is_certain=True)
    for pattern in _LIKELY:
        text = _without_addresses(text, pattern, is_certain=False)
    for pattern in _PHONES:
        text = pattern.sub(r"\1[phone number]", text)
    return text


def _without_addresses(text: str, pattern: re.Pattern[str], is_certain: bool) -> str:
    pieces, done = [], 0
    for found in pattern.finditer(text):
        before = _NAME_BACKWARDS.match(text[max(done, found.start() - _LONGEST_NAME) : found.start()][::-1])
        if not before:
            continue
        name, start = before["name"][::-1], found.start() - before.end()
        is_bracketed = text[start - 1 : start] == "<" or text.startswith((">", " wrote"), found.end())
        is_prose = not (is_certain or is_bracketed) and (
            _PROSE.fullmatch(name) or _FILE_OR_SITE.fullmatch(found["domain"])
        )
        if not is_prose and name not in _ACCOUNTS:
            pieces += [text[done:start], name[: min(3, len(name) // 2)], "…@…"]
            done = found.end()
    return "".join([*pieces, text[done:]]) if pieces else text
