"""Files, folders and bundles to documents."""

from seenit_ingest.files.folders import count_files
from seenit_ingest.files.walking import documents_of, walk

__all__ = ["count_files", "documents_of", "walk"]
