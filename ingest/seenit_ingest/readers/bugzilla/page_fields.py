"""The table of fields at the top of a bug's page."""

import re

from bs4 import Tag

from seenit_ingest.readers.bugzilla.bug import DETAILS
from seenit_ingest.readers.html import attribute, line_of

# Older pages name a field only by its label.
_LABELS = {
    "Summary": "short_desc",
    "Status": "bug_status",
    "Resolution": "resolution",
    "Product": "product",
    "Component": "component",
    "Version": "version",
    "Hardware": "rep_platform",
    "Platform": "rep_platform",
    "OS": "op_sys",
    "OS/Version": "op_sys",
    "Reporter": "reporter",
    "Reported By": "reporter",
    "Opened": "creation_ts",
    "Reported": "creation_ts",
    "Modified": "delta_ts",
}
# The tags that hold a value, by id. The last three are from the "modal" pages of Mozilla's branch.
_IDS = {
    **{f"field_container_{name}": name for name in _LABELS.values()},
    **{f"field-value-{name}": name for name in ("short_desc", "version", "rep_platform", "op_sys")},
    "short_desc_nonedit_display": "short_desc",
    "static_bug_status": "bug_status",
    "field-value-status-view": "bug_status",
    "product-name": "product",
    "component-name": "component",
}
# (show other bugs), (edit), the [Classification] before a product, and a menu's arrow
_ASIDE = re.compile(r"^\(.*|^\)$|^\[[^\]]*\] (?=\S)|[▾▼]")
# RESOLVED FIXED, on a page that has lost its line breaks
_CLOSED_STATUS = re.compile(r"^(RESOLVED|VERIFIED|CLOSED) ")
# DUPLICATE of bug 12
_DUPLICATE = re.compile(r"DUPLICATE\D{0,20}(\d+)")
# 2019-03-01 09:30:00 CET
DATE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d(?::\d\d)?(?: (?:[A-Z]{3,4}\b|[+-]\d\d(?:\d\d)?\b))?")


def fields_in(tags: list[Tag]) -> dict[str, str | None]:
    """By Bugzilla's names. A form control says most, then a tag with a known id, then the cell after a label."""
    values: dict[str, list[str]] = {}
    for source in (_controlled, _identified, _labelled):
        for name, lines in filter(None, map(source, tags)):
            if kept := _without_asides(name, lines):
                values.setdefault(name, kept)
    fields: dict[str, str | None] = {name: lines[0] for name, lines in values.items()}
    if "op_sys" not in values:  # Since 3.2 it is the second line of "Hardware".
        fields["op_sys"] = " ".join(values.get("rep_platform", [])[1:])
    for name in values.keys() & {"creation_ts", "delta_ts"}:
        fields[name] = next(iter(DATE.findall(values[name][0])), None)
    return fields | _state(values)


def _without_asides(name: str, lines: list[str]) -> list[str]:
    if name == "reporter":
        return list(filter(None, [" ".join(lines)]))
    return lines if name == "short_desc" else list(filter(None, (_ASIDE.sub("", line).strip() for line in lines)))


def _state(values: dict[str, list[str]]) -> dict[str, str | None]:
    """Since 3.2, the resolution and the master follow the status."""
    status, *resolution = _CLOSED_STATUS.sub(r"\1\n", "\n".join(values.get("bug_status", []))).split("\n")
    stated = " ".join(resolution or values.get("resolution", []))
    master = _DUPLICATE.match(stated)
    return {"bug_status": status, "resolution": "DUPLICATE" if master else stated, "dup_id": master and master[1]}


def _controlled(tag: Tag) -> tuple[str, list[str]] | None:
    """The lists for status and resolution offer a change, so they do not count."""
    if tag.name not in ("select", "input") or (name := attribute(tag, "name")) not in (*DETAILS, "short_desc"):
        return None
    value = line_of(tag.find("option", selected=True)) or attribute(tag, "value")
    return name, [value] if value else []


def _identified(tag: Tag) -> tuple[str, list[str]] | None:
    name = _IDS.get(str(tag.get("id")))
    return (name, _lines(tag)) if name else None


def _labelled(tag: Tag) -> tuple[str, list[str]] | None:
    if tag.name not in ("th", "b") or tag.find(["b", "table"]):
        return None
    label = line_of(tag)
    name = attribute(tag, "id").removeprefix("field_label_") or _LABELS.get(label.rstrip(": "), "")
    cell = tag if tag.name == "th" else tag.parent
    if name not in _LABELS.values() or not cell or cell.name not in ("th", "td"):
        return None
    if beside := line_of(cell).removeprefix(label).strip(": "):
        return name, [beside]
    value = cell.find_next_sibling()
    return (name, _lines(value)) if value and value.name == "td" else None


def _lines(tag: Tag) -> list[str]:
    """Bugzilla's templates put each value on its own line of source, whatever the language."""
    lines = [] if tag.find("select") else tag.get_text().split("\n")
    return [" ".join(line.split()) for line in lines if line.strip()]
