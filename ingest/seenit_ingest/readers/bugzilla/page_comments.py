"""The comments on a bug's page. In every version, each is a heading and then its text."""

import re

from bs4 import Tag
from bs4.element import PageElement

from seenit_ingest.readers.bugzilla.bug import Comment
from seenit_ingest.readers.bugzilla.page_fields import DATE
from seenit_ingest.readers.html import attribute, has_class, line_of, strings_in, tags_in, text_of

# <div id="c3">, <a name="c3">
_ANCHOR = re.compile(r"c(\d+)")
# ------- Additional Comment #3 From Ada Byron 2002-03-01 09:30 -------
_OLD_HEADING = re.compile(r"(?:Comments?|#\d+) From (.{1,200}?) \d{4}-")
# ada@example.org (Ada Byron);  Ada Byron <ada@example.org>
_NAME_AND_ADDRESS = re.compile(r"\S+ \((.+)\)|(.+) <\S+>")
# The [details] and [diff] links after "Created attachment 7"
_BUTTON = re.compile(r"^\[\w+\]$")


def take_bodies(page: Tag) -> dict[int, Tag]:
    """Leave each comment's tag empty, so that nothing a person wrote is taken for a field. Keyed by the tag's id()."""
    bodies = {}
    for tag in page.find_all(class_=["bz_comment_text", "comment-text"]) or page.find_all("pre"):
        # Only text that was written in Markdown has paragraphs.
        bodies[id(tag)] = body = Tag(name="div" if tag.find(["p", "pre"]) else "pre")
        body.extend(tag)
    return bodies


def comments_in(nodes: list[PageElement], bodies: dict[int, Tag], fields: dict[str, str | None]) -> list[Comment]:
    comments: list[Comment] = []
    heading: list[PageElement] = []
    key = None
    for node in nodes:
        if id(node) in bodies:
            if comment := _comment(key or str(len(comments)), heading, bodies[id(node)], fields, bool(key)):
                comments.append(comment)
            heading, key = [], None
        elif isinstance(node, Tag) and (anchor := _ANCHOR.fullmatch(attribute(node, "id") or attribute(node, "name"))):
            heading, key = heading if key == anchor[1] else [], anchor[1]
        else:
            heading.append(node)
    return comments


def _comment(
    key: str, heading: list[PageElement], body: Tag, fields: dict[str, str | None], anchored: bool
) -> Comment | None:
    words = " ".join("".join(strings_in(heading)).split())
    old_heading = _OLD_HEADING.search(words)
    if not (anchored or old_heading or (key == "0" and "Description" in words)):
        return None  # Some other <pre>.
    # Without an anchor, all of the page's top comes before the description.
    tags = tags_in(heading) if anchored else []
    dates = DATE.findall(" ".join([*(attribute(tag, "title") for tag in tags if has_class(tag, "rel-time")), words]))
    author = _card(tags) or (old_heading[1] if old_heading else None)
    if key == "0":
        author = author or _name(fields.get("reporter") or "")
    for button in body.find_all("a", string=_BUTTON):
        button.extract()
    return Comment(key, author, dates[0 if anchored else -1] if dates else None, text_of(body))


def _card(tags: list[Tag]) -> str:
    """The author's real name, or the login of one who gave none."""
    names = [tag for tag in tags if has_class(tag, "fn", "fna")]
    logins = [tag for tag in tags if has_class(tag, "vcard") or attribute(tag, "href").startswith("mailto:")]
    return next(filter(None, map(line_of, names + logins)), "")


def _name(reporter: str) -> str:
    """As the headings of the same person's comments have it."""
    found = _NAME_AND_ADDRESS.fullmatch(reporter)
    return found[1] or found[2] if found else reporter
