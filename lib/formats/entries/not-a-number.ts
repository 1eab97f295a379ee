import { entriesOf } from "../../json/path";
import type { Json } from "../../json/value";
import { markFor, parseJson, type Parsed } from "../parsing/json-text";
import { pastLimit } from "../disk/limits";
import type { RepeatedKey } from "../parsing/repeated-keys";

/**
 * Where the bare NaNs and infinities of a text lie, which Python writes although JSON lacks them.
 */
function* bareTokens(text: string): Iterable<{ start: number; end: number; line: number }> {
  let line = 1;
  let inString = false;
  for (const { 0: token, index } of text.matchAll(/\\.|["\n]|-?(?:NaN|Infinity)/g)) {
    if (token === "\n") line++;
    else if (token === '"') inString = !inString;
    else if (!inString && token[0] !== "\\")
      yield { start: index, end: index + token.length, line };
  }
}

/** Lets NaN through the parser, so that it costs only the answer that it stands in. */
export class NotANumbers {
  /** For each object or list that holds one, the line of its first. */
  private readonly lines = new WeakMap<object, number>();
  private isAnySeen = false;

  parse(
    text: string,
    name: string,
    firstLine: number,
    onRepeatedKey: (repeat: RepeatedKey) => void,
  ): Parsed {
    const strict = parseJson(text, name, onRepeatedKey);
    if (strict.broken?.cause !== "NaN") return strict;

    const mark = markFor(text);
    const pieces: string[] = [];
    let copied = 0;
    for (const { start, end, line } of bareTokens(text)) {
      pieces.push(text.slice(copied, start), `"${mark}${firstLine + line - 1}"`);
      copied = end;
    }
    const marked = parseJson(pieces.join("") + text.slice(copied), name, onRepeatedKey);
    if (marked.broken) return marked;
    if (typeof marked.value !== "object") return strict;
    this.isAnySeen = true;
    try {
      this.restore(marked.value, mark);
    } catch (error) {
      throw error instanceof RangeError ? pastLimit("depth", name) : error;
    }
    return marked;
  }

  private restore(holder: Json, mark: string): void {
    for (const [key, item] of entriesOf(holder)) {
      if (typeof item === "object") this.restore(item, mark);
      if (typeof item !== "string" || !item.startsWith(mark)) continue;
      Object.defineProperty(holder, key, { value: NaN });
      if (!this.lines.has(holder as object))
        this.lines.set(holder as object, Number(item.slice(mark.length)));
    }
  }

  /** The line of a NaN in the value, if it holds one. */
  lineIn(value: Json, otherwise: number): number | undefined {
    if (!this.isAnySeen) return undefined;
    for (const [, item] of entriesOf(value)) {
      if (Number.isNaN(item)) return this.lines.get(value as object) ?? otherwise;
      const line = this.lineIn(item, otherwise);
      if (line !== undefined) return line;
    }
    return undefined;
  }
}
