// Runs the rules over a block of text.

import { sightings } from "./cues.js";
import { lastWords } from "./last_words.js";
import { Page } from "./page.js";
import { holds, rewrite, tables } from "./rules.js";
import { normalForm, readMessage } from "./subjects.js";

/** Findings in the order of their lines. */
export function* scan(text, firstNumber) {
  text = repair(text);
  const page = new Page(text, firstNumber);
  const warningsAreFatal = text.includes(tables.FATAL_WARNINGS);
  for (const span of withLastWords(page, spansOf(page, sightings(text.replaceAll("\r", "\n"))))) {
    const [rule, said] = [span.rule, page.text(span)];
    if (holds(page.lines[span.first], tables.NOT_OUTPUT) || (onlyWarns(rule, said) && !warningsAreFatal)) continue;
    const [fault, subjects] = faultAndSubjects(span);
    if (!fault && rule.role !== "passed") continue;
    yield {
      rule,
      text: said.slice(0, tables.DIAGNOSTIC_CHARACTERS),
      fault,
      subjects,
      signature: subjects.length && rule.identifies ? `${fault}:${subjects[0]}` : fault,
      line: page.numbers[span.start],
    };
  }
}

function repair(text) {
  text = `\n${text}`;
  for (const [sign, ...repair] of tables.REPAIRS) if (text.includes(sign)) text = rewrite(text, [repair]);
  return text.slice(1);
}

/** Of matches that share a line, the earliest rule's wins. */
function spansOf(page, called) {
  const spans = [];
  for (const [index, places] of called) {
    for (const place of places) {
      const [span, before] = [page.match(tables.RULES[place], index), spans.at(-1)];
      if (!span) continue;
      if (!before || span.start > before.end || place === before.place) spans.push({ ...span, place });
      else if (place < before.place) spans[spans.length - 1] = { ...span, place };
      break;
    }
  }
  return spans;
}

function* withLastWords(page, spans) {
  let floor = -1;
  for (const span of spans) {
    yield* lastWords(page.lines, span, floor);
    yield span;
    if (!(span.rule.fault in tables.REACH)) floor = span.end;
  }
}

function onlyWarns(rule, text) {
  return ["compile", "link"].includes(rule.stage) && holds(text, tables.WARNING);
}

function faultAndSubjects({ rule, groups }) {
  const [slug, quoted] = groups.message ? readMessage(groups.message) : ["", ""];
  const named = groups.subject ? [groups.subject] : (groups.subjects?.match(/\S+/g) ?? []);
  const subjects = named.length ? named.map((name) => normalForm(name, rule.form)) : [quoted || groups.frame];
  return [rule.fault ?? slug, [...new Set(subjects.filter(Boolean))]];
}
