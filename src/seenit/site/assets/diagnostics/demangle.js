// The qualified name in a mangled C++ symbol, which is all that a signature keeps of it.
// A symbol that this cannot read, such as most operators, stays as it is and is found by its words.

const SPECIAL = { TV: "vtable for ", TI: "typeinfo for ", TS: "typeinfo name for ", TT: "VTT for " };
const STANDARD = { St: "std", Sa: "std::allocator", Ss: "std::string", So: "std::ostream", Si: "std::istream" };
const OPERATORS = { nw: " new", na: " new[]", dl: " delete", da: " delete[]", ls: "<<", rs: ">>", cl: "()", aS: "=" };

const ITANIUM = /^_?_Z(T[VIST])?L?(N[VKRO]*)?(.+)/; // _ZNK4Grid7spacingEv
const MICROSOFT = /^\?(\?[01])?(\w+(?:@\w+)*)@@/; // ?spacing@Grid@@QEBANXZ
const TOKEN = /\d+|L[a-z]n?\d+E|[ST][\dA-Z]*_|S[a-z]|[CD]\d|D[a-z]|nw|na|dl|da|ls|rs|cl|aS|./y;
const OPENERS = ["I", "N", "F", "J", "X", "L"];

export function demangled(symbol) {
  const [, special, nested, rest] = symbol.match(ITANIUM) ?? [];
  if (rest) {
    const names = itaniumNames(rest, Boolean(nested));
    return names ? (SPECIAL[special] ?? "") + names.join("::") : symbol;
  }
  const [, structor, scopes] = symbol.match(MICROSOFT) ?? [];
  if (!scopes) return symbol;
  const names = scopes.split("@").reverse();
  return [...names, ...(structor ? [(structor === "?1" ? "~" : "") + names.at(-1)] : [])].join("::");
}

function itaniumNames(text, isNested) {
  const names = [];
  let depth = 0; // Inside template arguments, which are skipped.
  let isTag = false;
  for (const { token, name } of tokens(text)) {
    if (depth || token === "I") depth += OPENERS.includes(token) - (token === "E");
    else if (token === "E") return names;
    else if (token === "B" || isTag) isTag = !isTag;
    else if (name || token in STANDARD) names.push(name ?? STANDARD[token]);
    else if (/^[CD]\d$/.test(token) && names.length) names.push((token[0] === "D" ? "~" : "") + names.at(-1));
    else if (token in OPERATORS) names.push(`operator${OPERATORS[token]}`);
    else return null;
    if (!isNested && token !== "St") return names;
  }
  return null;
}

function* tokens(text) {
  for (let at = 0; at < text.length; ) {
    TOKEN.lastIndex = at;
    const [token] = TOKEN.exec(text);
    const length = /^\d/.test(token) ? Number(token) : 0;
    at += token.length + length;
    if (at <= text.length) yield { token, name: length ? text.slice(at - length, at) : undefined };
  }
}
