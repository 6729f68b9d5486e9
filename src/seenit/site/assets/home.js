// The search form. A search is kept in the address after the #, which a browser never sends to a server.

import { copyOnClick } from "./copy.js";
import { diagnose } from "./diagnostics/diagnose.js";
import { byId, hitItem, showCause, verdict } from "./results.js";
import { search, take } from "./search.js";

const FILTERS = ["toolchain", "status", "source"];
const HITS_AT_A_TIME = 6;
const LINK_CHARACTERS = 2000;
const LINK_LINES = 12;
const MOST_MEGABYTES = 64;

const paste = byId("paste");
let current; // The search on show. One that finds itself replaced stops.

async function run(chosen) {
  const text = paste.value;
  const filters = Object.fromEntries(FILTERS.map((name) => [name, byId(name).value]).filter(([, value]) => value));
  const isFiltered = Object.keys(filters).length > 0;
  const mine = (current = { shown: new Set() });
  if (!text.trim() && !isFiltered) return clear();
  if (text.length > MOST_MEGABYTES * 2 ** 20) return refuse();
  const errors = await diagnose(text);
  mine.error = errors.find((error) => error.signature === chosen?.signature) ?? errors[0];
  mine.hits = await search(text, mine.error, filters);
  const said = text.trim() ? verdict(mine.hits, mine.error, isFiltered) : `${mine.hits.length} match these filters.`;
  const first = await take(mine.hits, HITS_AT_A_TIME, mine.shown);
  const query = new URLSearchParams({ q: await shareable(text, mine.error), ...filters });
  if (mine !== current) return;
  history.replaceState(null, "", `#${query}`);
  showCause(errors, mine.error, (error) => guarded(run(error)));
  byId("hits").replaceChildren();
  show(said, true);
  append(first);
}

async function showMore() {
  const mine = current;
  const next = await take(mine.hits ?? [], HITS_AT_A_TIME, mine.shown);
  if (mine === current) append(next)[0]?.querySelector("a").focus();
}

function append(hits) {
  const items = hits.map((hit) => hitItem(hit, current.error));
  byId("hits").append(...items);
  byId("more").hidden = !current.hits?.length;
  return items;
}

function show(said, hasResults) {
  byId("verdict").textContent = said;
  byId("results").hidden = byId("share").hidden = !hasResults;
  byId("cause").hidden ||= !hasResults;
}

function clear() {
  history.replaceState(null, "", location.pathname);
  show("", false);
}

function refuse() {
  show(`That is over ${MOST_MEGABYTES} MB. Give the end of the log.`, false);
}

/** The least of the paste that repeats this search, so that a link does not give away the whole log. */
async function shareable(text, error) {
  if (!error) return text.trim().slice(-LINK_CHARACTERS);
  const lines = text.split("\n", error.line + LINK_LINES).slice(error.line - 1);
  for (const excerpt of [error.text, ...lines.map((_, last) => lines.slice(0, last + 1).join("\n"))]) {
    if (excerpt.length <= LINK_CHARACTERS && (await diagnose(excerpt))[0]?.signature === error.signature) return excerpt;
  }
  return error.text;
}

function guarded(searching) {
  searching.catch((failure) => show(`The search failed (${failure.message}). Try again.`, false));
}

function followLink() {
  const query = new URLSearchParams(location.hash.slice(1));
  if (location.hash && !["q", ...FILTERS].some((name) => query.has(name))) return; // An ordinary anchor.
  paste.value = query.get("q") ?? "";
  for (const name of FILTERS) {
    byId(name).value = query.get(name) ?? "";
    byId(name).value ||= ""; // A value that this site lacks.
  }
  guarded(run());
}

async function readDropped(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) return refuse();
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const encoding = first === 0xff && second === 0xfe ? "utf-16le" : "utf-8"; // PowerShell saves UTF-16.
  paste.value = new TextDecoder(encoding).decode(await file.arrayBuffer());
  await run();
}

byId("needs-script").remove();
byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  guarded(run());
});
for (const name of FILTERS) byId(name).addEventListener("change", () => guarded(run(current?.error)));
paste.addEventListener("paste", () => setTimeout(() => guarded(run())));
paste.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    guarded(run());
  }
});
paste.addEventListener("drop", (event) => {
  if (event.dataTransfer.files.length) {
    event.preventDefault();
    guarded(readDropped(event.dataTransfer.files[0]));
  }
});
byId("more").addEventListener("click", () => guarded(showMore()));
copyOnClick(byId("share"), () => location.href);
addEventListener("hashchange", followLink);
if (location.hash) followLink();
