"""Where the words of a phpBB post start and end."""

from collections import Counter

from bs4 import Tag
from bs4.element import NavigableString, PageElement

from seenit_ingest.readers.forums.markup import is_block, is_furniture, post_text
from seenit_ingest.readers.html import attribute, has_class, strings_in, tags_in

_SIGNATURE_RULE = "_" * 17  # phpBB 2 puts the signature in the post's own tag, after this.


def take_texts(posts: dict[str, list[PageElement]]) -> dict[str, str]:
    """The text of each post that has one. It is taken out of the page, along with signatures."""
    name = _body_class([node for nodes in posts.values() for node in nodes])
    texts = {}
    for key, nodes in posts.items():
        if body := next((tag for tag in tags_in(nodes) if has_class(tag, name)), None):
            texts[key] = post_text(_rejoined(body) if body.name == "span" else body.extract())
        for tag in filter(is_furniture, tags_in(nodes)):
            tag.extract()
    return texts


def _body_class(nodes: list[PageElement]) -> str:
    """phpBB's own styles call it "content", within "postbody", or "postbody". A theme's name has the most text."""
    for name in ("content", "postbody"):
        if any(has_class(tag, "postbody") and (name == "postbody" or tag.find(class_=name)) for tag in tags_in(nodes)):
            return name
    lengths: Counter[str] = Counter()
    for text in strings_in(nodes):
        if text.parent and text.parent.name in ("span", "div", "td") and not is_block(text.parent):
            lengths.update(dict.fromkeys(attribute(text.parent, "class").split()[:1], len(text.strip())))
    return max(lengths, key=lengths.__getitem__, default="")


def _rejoined(first: Tag) -> Tag:
    """phpBB 2 closes the post's <span> before each quote or code block, and opens another after it."""
    body = Tag(name="div")
    body.extend([first, *(node for node in first.next_siblings if not _is_edit_notice(node))])
    rules = [text for text in _own_words(body) if text.strip() == _SIGNATURE_RULE]
    for node in [rules[-1], *rules[-1].next_elements] if rules else []:
        node.extract()
    return body


def _is_edit_notice(node: PageElement) -> bool:
    return isinstance(node, Tag) and has_class(node, "gensmall")


def _own_words(body: Tag) -> list[NavigableString]:
    return strings_in(node for span in body.find_all("span", recursive=False) for node in span.children)
