// Tells a line that a mailer wrapped from one that ended by itself.

import { holds, startsWith, tables } from "./rules.js";

function continues(line, following) {
  if (!following.trim()) return false;
  if (holds(line.slice(-12), tables.UNFINISHED)) return !/^\s*\S+:\d+:/.test(following);
  if (startsWith(following, tables.FRESH_START)) return false;
  line = line.trimEnd();
  const couldBeWrapped = line.length <= tables.WIDEST || !line.trimStart().includes(" ");
  return couldBeWrapped && line.length + 1 + following.match(/\S+/)[0].length > tables.NARROWEST;
}

export function lastLine(lines, index) {
  const limit = Math.min(index + tables.MOST_WRAPS, lines.length - 1);
  while (index < limit && continues(lines[index], lines[index + 1])) index++;
  return index;
}

export function firstLine(lines, index) {
  for (let start = index - 1; start > Math.max(index - 4, -1); start--) {
    if (!(/^\s*\S+:\d+:\s*$/.test(lines[start]) || continues(lines[start], lines[start + 1]))) break;
    if (/^\s*\S+:(?:\s|$|\()/.test(lines[start])) return start;
  }
  return index;
}
