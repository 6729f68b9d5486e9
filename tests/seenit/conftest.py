import pytest

from archives import write
from seenit import KnowledgeBase


@pytest.fixture
def kb(tmp_path):
    return KnowledgeBase(tmp_path / "kb")


@pytest.fixture
def ingest(kb, tmp_path):
    """Write files, or one mbox, into a source's folder, and ingest the folder."""

    def ingested(files, source="dev", **options):
        return kb.ingest(write(tmp_path / source, {"all.mbox": files} if isinstance(files, str) else files), **options)

    return ingested
