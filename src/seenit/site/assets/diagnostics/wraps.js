// Tells a line that a mailer wrapped from one that ended by itself.

import { holds, startsWith, tables } from "./rules.js";

function continues(lines, index) {
  const [line, following] = [lines[index].trimEnd(), lines[index + 1]];
  if (!following.trim()) return false;
  if (holds(line.slice(-12), tables.UNFINISHED)) return !startsWith(following, tables.AFTER_UNFINISHED);
  const [word] = following.match(/\S+/);
  if (startsWith(following, tables.FRESH_START) || line.startsWith(`${word} `)) return false;
  if (escapedWrapping(line) || escapedWrapping(following)) return false;
  return line.length + 1 + word.length > tables.NARROWEST;
}

const escapedWrapping = (line) => line.trimEnd().length > tables.WIDEST && line.trim().includes(" ");

export function lastLine(lines, index) {
  const limit = Math.min(index + tables.MOST_WRAPS, lines.length - 1);
  while (index < limit && continues(lines, index)) index++;
  return index;
}

export function firstLine(lines, index) {
  for (let start = index - 1; start > Math.max(index - 4, -1); start--) {
    if (!(/^\s*\S+:\d+:\s*$/.test(lines[start]) || continues(lines, start))) break;
    if (/^\s*\S+:(?:\s|$|\()/.test(lines[start])) return start;
  }
  return index;
}
