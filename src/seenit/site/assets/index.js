// Reads the files that search_index.py writes. A request names a shard by number, never a term.

const WORD = /[\p{L}\p{N}_][\p{L}\p{N}_+]{1,79}/gu;
const downloads = new Map();

export const wordsOf = (text) => [...new Set(text.toLowerCase().match(WORD))];

/** JSON from the site, fetched once. One that failed is tried again next time. */
export function download(path, options) {
  if (!downloads.has(path)) {
    const read = (reply) => (reply.ok ? reply.json() : Promise.reject(new Error(`${path}: HTTP ${reply.status}`)));
    const loading = fetch(new URL(`../${path}`, import.meta.url), options).then(read);
    loading.catch(() => downloads.delete(path));
    downloads.set(path, loading);
  }
  return downloads.get(path);
}

export const manifest = () => download("search/index.json", { cache: "no-cache" });

/** The reports that have a term, each with the term's weight there from 0 to 1, and how rare the term is. */
export async function lookUp(term) {
  const { shards, levels, reports, version } = await manifest();
  const shard = await download(`search/terms/${crc32(term) % shards}.json?${version}`);
  const [count, ...postings] = Object.hasOwn(shard, term) ? shard[term] : [0];
  const weights = new Map();
  let report = 0;
  for (const posting of postings) {
    report += Math.floor(posting / levels);
    weights.set(report, ((posting % levels) + 1) / levels);
  }
  return { weights, rarity: Math.log(1 + (reports - count + 0.5) / (count + 0.5)) };
}

export async function cardOf(report) {
  const { cardsPerFile, version } = await manifest();
  const cards = await download(`search/cards/${Math.floor(report / cardsPerFile)}.json?${version}`);
  return cards[report % cardsPerFile];
}

function crc32(text) {
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
