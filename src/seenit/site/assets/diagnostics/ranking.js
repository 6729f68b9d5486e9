// Puts the root cause first, folds repeats, and drops what only follows from it.

import { tables } from "./rules.js";

export function rank(findings) {
  const [fatal, survived] = byOutcome(findings);
  const causes = fatal.filter((finding) => finding.rule.strength > tables.STRENGTHS.ECHO);
  const chosen = [causes, fatal, survived].find((some) => some.length) ?? [];
  return folded(chosen.sort((one, other) => other.rule.strength - one.rule.strength)).slice(0, tables.DIAGNOSTICS);
}

function byOutcome(findings) {
  const [fatal, survived, step] = [[], [], []];
  for (const finding of findings) {
    const { role, tool } = finding.rule;
    if (role === "passed") {
      survived.push(...step.splice(0));
      continue;
    }
    if (role === "deeper" && step.length && step.at(-1).rule.tool === tool) step.pop();
    step.push(finding);
    if (role === "verdict") fatal.push(...step.splice(0));
  }
  return [[...fatal, ...step], survived];
}

function folded(findings) {
  const byFault = new Map();
  for (const finding of findings) {
    const first = byFault.get(finding.fault);
    if (!first) byFault.set(finding.fault, finding);
    else if (first.subjects.length < tables.DIAGNOSTIC_SUBJECTS) {
      first.subjects = [...new Set([...first.subjects, ...finding.subjects])];
    }
  }
  return [...byFault.values()];
}
