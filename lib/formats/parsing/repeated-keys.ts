import { visit } from "jsonc-parser";
import type { Json } from "../../json/value";

const QUOTE = 34;
const BACKSLASH = 92;
const SPACE = 32;

/** Never fewer than the keys that are written, and more only where a string starts with a colon. */
function keysInText(text: string): number {
  let count = 0;
  for (let colon = text.indexOf(":"); colon >= 0; colon = text.indexOf(":", colon + 1)) {
    let at = colon - 1;
    while (text.charCodeAt(at) <= SPACE) at--;
    if (text.charCodeAt(at) !== QUOTE) continue;
    let escaped = false;
    while (text.charCodeAt(--at) === BACKSLASH) escaped = !escaped;
    if (!escaped) count++;
  }
  return count;
}

function keysInValue(value: Json[] | Record<string, Json>): number {
  let count = 0;
  if (Array.isArray(value)) {
    // Boxes are most of a cited prediction. If such a list does hold an object, the counts differ
    // and the search decides. Indexing here would make V8 box every number of every such list.
    if (typeof value.at(0) === "number") return 0;
    for (let at = 0; at < value.length; at++) {
      const item = value[at];
      if (typeof item === "object" && item !== null) count += keysInValue(item);
    }
  } else {
    for (const key in value) {
      const item = value[key];
      count += typeof item === "object" && item !== null ? 1 + keysInValue(item) : 1;
    }
  }
  return count;
}

export interface RepeatedKey {
  key: string;
  line: number;
}

/**
 * The first key that one object has twice, of which `JSON.parse` keeps the last value without a
 * word. A repeat leaves the value with fewer keys than its text, so the slow search runs only when
 * the two counts differ.
 */
export function findRepeatedKey(text: string, value: Json): RepeatedKey | undefined {
  if (keysInText(text) === keysInValue([value])) return undefined;
  const open: Set<string>[] = [];
  let found: RepeatedKey | undefined;
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, line) {
      if (open.at(-1)!.has(key)) found ??= { key, line: line + 1 };
      open.at(-1)!.add(key);
    },
  });
  return found;
}
