// Draws what was read in the paste, and the hits. A paste is only ever set as text.

import { addCopyButtons } from "./copy.js";

const MATCHES = { same: "same error", general: "general advice", similar: "similar error", related: "shares words" };

export const byId = (id) => document.getElementById(id);

function element(tag, className, textContent) {
  return Object.assign(document.createElement(tag), { className, textContent });
}

/** The error that is searched for, and the log's other errors as buttons that call `choose`. */
export function showCause(errors, error, choose) {
  byId("cause").hidden = !error;
  if (!error) return;
  byId("cause-label").textContent = error === errors[0] ? "Root cause" : "Chosen error";
  byId("cause-place").textContent = `line ${error.line.toLocaleString("en")} of your paste`;
  byId("cause-text").textContent = error.text;
  byId("cause-hint").textContent = error.hint ?? "";
  const others = errors.filter((other) => other !== error);
  const list = byId("other-errors");
  list.hidden = !others.length;
  list.querySelector("summary").textContent = `Search for another error in this paste (${others.length})`;
  list.querySelector("ul").replaceChildren(
    ...others.map((other) => {
      const item = element("li", "", "");
      item.appendChild(element("button", "", other.text)).addEventListener("click", () => choose(other));
      return item;
    }),
  );
}

export function verdict(hits, error, isFiltered) {
  const has = (match) => hits.some((hit) => hit.match === match);
  const where = isFiltered ? " with these filters" : "";
  if (!error) {
    if (has("exact")) return "Here is that record.";
    return hits.length ? "No error was recognised, so these are matched by their words." : `Nothing matches${where}.`;
  }
  const same = hits.filter((hit) => hit.match === "same");
  if (same.some((hit) => hit.hasFix)) return "This error has been seen before, and has a fix.";
  if (same.length) return `This error has been seen before, but no report of it has a fix${where}.`;
  if (has("general")) return "There is general advice for this kind of error.";
  if (has("similar")) return `This error is not known${where}, but similar ones are.`;
  return `Nothing is known about this error${where}.${hits.length ? " These only share words with it." : ""}`;
}

export function hitItem({ card, match }, error) {
  const item = element("li", "hit", "");
  item.innerHTML = card.html; // Escaped when the site was built, like any page.
  const facts = item.querySelector(".facts");
  if (error) facts.prepend(element("span", `badge match ${match}`, MATCHES[match]));
  const [line] =
    card.errors.find(([, , signatures]) => signatures.some((one) => error?.signatures.includes(one))) ??
    card.errors.find(([, fault]) => fault === error?.fault) ??
    card.errors[0] ??
    [];
  if (line && match !== "general") facts.after(element("code", "line", line));
  addCopyButtons(item);
  return item;
}
