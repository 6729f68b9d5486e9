"""How each problem ended: its status, the message and passage that state the fix, and the evidence."""

from seenit_ingest.conversation import Turn
from seenit_ingest.messages import TopicFacts
from seenit_ingest.problems import Case
from seenit_ingest.records import Resolution
from seenit_ingest.resolution.links import links_of
from seenit_ingest.resolution.passage import passage_of
from seenit_ingest.resolution.reading import Finding, read
from seenit_ingest.resolution.stated import with_facts

__all__ = ["resolve"]


def resolve(cases: list[Case], turns: list[Turn], title: str, facts: TopicFacts | None) -> list[Resolution]:
    """One for each problem. What the source states is about the opening one."""
    opening, *later = map(read, cases)
    return [_resolution(finding) for finding in (with_facts(opening, turns, title, facts), *later)]


def _resolution(finding: Finding) -> Resolution:
    status, fix, evidence = finding
    if not fix:
        return Resolution(status=status, evidence=evidence)
    passage = passage_of(fix)
    return Resolution(
        status=status,
        summary=passage,
        message=fix.message.key,
        author=fix.author,
        url=fix.message.url,
        links=links_of(passage or "", fix.parts.own),
        evidence=evidence,
    )
