"""The published JSON Schemas, generated from the types."""

from msgspec import json

from seenit import Record, SearchResult

TYPES = {"record": Record, "search-result": SearchResult}
DIALECT = "https://json-schema.org/draft/2020-12/schema"


def schema(name: str) -> str:
    return json.format(json.encode({"$schema": DIALECT, **json.schema(TYPES[name])})).decode()
