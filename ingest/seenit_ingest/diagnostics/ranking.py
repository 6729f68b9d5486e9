"""Put the root cause first, fold repeats, and drop what only follows from it."""

from collections.abc import Sequence

from msgspec.structs import replace

from seenit_ingest.diagnostics.rule import Strength
from seenit_ingest.diagnostics.scan import Finding
from seenit_ingest.limits import DIAGNOSTIC_SUBJECTS, DIAGNOSTICS
from seenit_ingest.records import Diagnostic


def rank(findings: Sequence[Finding]) -> list[Diagnostic]:
    fatal, survived = _by_outcome(findings)
    causes = [finding for finding in fatal if finding.rule.strength > Strength.ECHO]
    chosen = sorted(causes or fatal or survived, key=lambda finding: -finding.rule.strength)
    return _folded(chosen)[:DIAGNOSTICS]


def _by_outcome(findings: Sequence[Finding]) -> tuple[list[Finding], list[Finding]]:
    """What may have stopped the run, and what it is known to have survived."""
    fatal: list[Finding] = []
    survived: list[Finding] = []
    step: list[Finding] = []
    for finding in findings:
        role = finding.rule.role
        if role == "passed":
            survived, step = survived + step, []
            continue
        if role == "deeper" and step and step[-1].rule.tool == finding.rule.tool:
            step.pop()
        step.append(finding)
        if role == "verdict":
            fatal, step = fatal + step, []
    return fatal + step, survived


def _folded(findings: Sequence[Finding]) -> list[Diagnostic]:
    """One diagnostic for each fault, with every subject."""
    folded: dict[str, Diagnostic] = {}
    for finding in findings:
        new = finding.diagnostic
        first = folded.setdefault(new.fault, new)
        if first is not new and len(first.subjects) < DIAGNOSTIC_SUBJECTS:
            folded[new.fault] = replace(first, subjects=tuple(dict.fromkeys(first.subjects + new.subjects)))
    return list(folded.values())
