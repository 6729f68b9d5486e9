// Runs the rules over a block of text.

import { sightings } from "./cues.js";
import { compiled, countNewlines, holds, rewrite, spaced, tables } from "./rules.js";
import { normalForm, readMessage } from "./subjects.js";
import { firstLine, lastLine } from "./wraps.js";

/** Findings in the order of their lines. Of matches that share a line, the earliest rule's wins. */
export function scan(text, firstNumber) {
  text = repair(text);
  const page = new Page(text, firstNumber);
  const spans = [];
  for (const [index, places] of sightings(text.replaceAll("\r", "\n"))) {
    let span;
    if (!places.some((place) => (span = page.match(place, index)))) continue;
    const before = spans.at(-1);
    if (!before || span.start > before.end || span.place === before.place) spans.push(span);
    else if (span.place < before.place) spans[spans.length - 1] = span;
  }
  return spans.map((span) => page.finding(span)).filter(Boolean);
}

function repair(text) {
  text = `\n${text}`;
  for (const [sign, ...repair] of tables.REPAIRS) if (text.includes(sign)) text = rewrite(text, [repair]);
  return text.slice(1);
}

/** Repaired text as lines. A lone carriage return starts a line, but not a line number. */
class Page {
  constructor(text, number) {
    this.lines = text.split(/[\r\n]/).map(ends);
    this.numbers = [number, ...(text.match(/[\r\n]/g) ?? []).map((end) => (number += end === "\n"))];
    this.warningsAreFatal = text.includes(tables.FATAL_WARNINGS);
  }

  match(place, index) {
    const rule = tables.RULES[place];
    const top = Math.max(index - tables.LOOK_BACK, 0);
    const window = this.lines.slice(top, index + rule.reach + 1).join("\n");
    for (const match of window.matchAll(compiled(rule.source, "gd"))) {
      const first = top + countNewlines(window, 0, match.indices[0][1] - match[0].trimStart().length);
      const last = top + countNewlines(window, 0, match.index + match[0].trimEnd().length);
      if (first > index) break;
      if (last >= index) {
        return { place, match, first, last, start: firstLine(this.lines, first), end: lastLine(this.lines, last) };
      }
    }
    return null;
  }

  finding({ place, match, start, first, last, end }) {
    const rule = tables.RULES[place];
    const text = spaced(this.lines.slice(start, end + 1).join(" "));
    if (holds(this.lines[first], tables.NOT_OUTPUT) || this.onlyWarns(rule, text)) return null;
    const groups = match.groups ?? {};
    const [slug, quoted] = groups.message ? readMessage(this.message(match, last, end)) : [];
    const fault = rule.fault || (rule.role === "passed" ? "passed" : slug);
    if (!fault) return null;
    const named = groups.subject ? [groups.subject] : (groups.subjects?.match(/\S+/g) ?? []);
    const forms = named.length ? named.map((name) => normalForm(name, rule.form)) : [quoted || groups.frame];
    const subjects = forms.filter(Boolean);
    return {
      rule,
      text: text.slice(0, tables.DIAGNOSTIC_CHARACTERS),
      fault,
      subjects,
      signature: subjects.length && rule.identifies ? `${fault}:${subjects[0]}` : fault,
      line: this.numbers[start],
      hint: rule.hint,
    };
  }

  message(match, last, end) {
    const stop = match.indices[0][1];
    const runsOn = match.indices.groups.message[1] === stop && (match.input[stop] ?? "\n") === "\n";
    return [match.groups.message, ...(runsOn ? this.lines.slice(last + 1, end + 1) : [])].join(" ");
  }

  onlyWarns(rule, text) {
    if (!["compile", "link"].includes(rule.stage) || this.warningsAreFatal) return false;
    return holds(text, tables.WARNING) && !text.includes("error:");
  }
}

function ends(line) {
  const half = tables.LINE_CHARACTERS / 2;
  return line.length <= tables.LINE_CHARACTERS ? line : `${line.slice(0, half)} ${line.slice(-half)}`;
}
