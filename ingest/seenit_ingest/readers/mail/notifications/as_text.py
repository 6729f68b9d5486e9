"""A notification in plain text, from Bugzilla 2 to 5."""

import re

from seenit_ingest.readers.mail import headers
from seenit_ingest.readers.mail.bodies import NEXT_PART
from seenit_ingest.readers.mail.notifications.update import BUG_ADDRESS, Entry, Update

_ADDRESS_LINE = re.compile(rf"^<?{BUG_ADDRESS.pattern}>? *$", re.MULTILINE)
_SIGNATURE_MARK = re.compile(r"^-- ?$", re.MULTILINE)
_FOOTER = re.compile(
    r"^(?:-- ?\n+)?(?:(?:-{3,9} )?You are receiving this mail because|Configure bugmail:|You may reply to this email"
    rf"|{NEXT_PART}|_{{20,}}\n.{{0,100}}mailing list)",
    re.MULTILINE,
)
# --- Comment #2 from Ada Byron <ada@example.org> 2011-03-05 09:30:00 UTC ---
# ------- Additional Comments From ada@example.org  2005-03-05 09:30 -------
_COMMENT_HEADING = re.compile(
    r"^-{3,7} (?:Additional )?Comments? (?:#(\d{1,6}) )?from (.{1,200}?(?:\n.{0,100}?)??)\s-{3,7} *$\n?",
    re.MULTILINE | re.IGNORECASE,
)
_HEADING_DATE = re.compile(r"\d{4}-\d\d-\d\d.*")
_CHANGER = re.compile(r"^(.{1,200}) changed: *$", re.MULTILINE)  # Ada Byron <ada@example.org> changed:
#    What    |Removed    |Added, a rule, then a row for each field
_CHANGES = re.compile(r"^ {0,30}What +\|(?:Removed|Old Value) +\|.*\n-+ *\n((?:.{0,40}\|.*(?:\n|\Z))*)", re.MULTILINE)
# The table that follows this line is another bug's.
_OTHER_BUG = re.compile(r"^\w+ \d+ depends on \w+ \d+, which changed state", re.MULTILINE)
# A new bug's fields, which are aligned at the colon and end at a blank line:       Bug ID: 12
_NEW_BUG = re.compile(r"^ {2,20}(?:Bug ID|Bug #|Summary): .*(?:\n.+)*", re.MULTILINE)
_NEW_BUG_FIELD = re.compile(r"^ {0,18}(\S[^:\n]{0,30}): (.*(?:\n {19,}.*)*)", re.MULTILINE)


def read_text(text: str, from_robot: bool) -> Update | None:
    """None if the text is not laid out as a notification."""
    text = _FOOTER.split(text, maxsplit=1)[0].rstrip()
    address = _ADDRESS_LINE.search(text)
    if not address or (address.start() and not from_robot):
        return None
    last_line = _ADDRESS_LINE.match(text, text.rfind("\n") + 1)
    if address.start() and last_line and (marks := list(_SIGNATURE_MARK.finditer(text))):
        # GCC's Bugzilla used to put the words first, and all else below a signature mark.
        address, text = last_line, f"{text[marks[-1].end() : last_line.start()]}\n\n{text[: marks[-1].start()]}"
    else:
        text = text[address.end() :]
    update = Update(address["base"], address["number"])
    top, *comments = _COMMENT_HEADING.split(text)
    for number, author, words in zip(comments[::3], comments[1::3], comments[2::3], strict=True):
        name = headers.author(_HEADING_DATE.sub("", " ".join(author.split())).strip())
        update.entries.append(Entry(int(number) if number else None, name, _OTHER_BUG.split(words)[0]))
    return update if _read_top(top, update) or comments or (from_robot and not top.strip()) else None


def _read_top(top: str, update: Update) -> bool:
    """Read what comes before the first comment, and say whether Bugzilla wrote it."""
    if (table := _NEW_BUG.search(top)) and "Product: " in table[0]:
        for label, value in _NEW_BUG_FIELD.findall(table[0]):
            update.state(label, " ".join(value.split()))
        update.describe(top[table.end() :])
        return True
    own, *others = _OTHER_BUG.split(top)
    tables = _CHANGES.findall(own)
    for change in _changes("".join(tables)):
        update.change(*change)
    if changer := _CHANGER.search(own):
        update.changer = headers.author(changer[1])
    return bool(tables or others)


def _changes(table: str) -> list[list[str]]:
    """Each label, old value and new value. A row with no label continues the one above it."""
    changes: list[list[list[str]]] = []
    for line in table.splitlines():
        cells = line.split("|", 2)
        if cells[0].strip() or not changes:
            changes.append([[], [], []])
        for column, cell in zip(changes[-1], cells, strict=False):
            column += cell.split()
    return [[" ".join(column) for column in change] for change in changes]
