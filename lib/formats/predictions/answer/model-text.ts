import { parseJson, type Parsed } from "../../parsing/json-text";
import type { RepeatedKey } from "../../parsing/repeated-keys";

const END_OF_THOUGHT = "</think>";

export const startsLikeJson = (text: string) => /^\s*[[{]/.test(text);

/** Whether text that is not JSON has thoughts or a fenced block, as a model's reply may. */
export const isModelText = (text: string) =>
  !startsLikeJson(text) && /<\/?think>|```|~~~/.test(text);

/** The rest of the text after as many line ends as came before it, so that line numbers stay. */
function keepingLines(text: string, start: number, end?: number): string {
  return text.slice(0, start).replace(/[^\n]+/g, "") + text.slice(start, end);
}

/** A fence closes at the start or the end of a line, where it cannot be inside a JSON string. */
function lastFencedBlock(text: string): string | undefined {
  const opening = /(`{3,9}|~{3,9})[ \t]*(?:json[lc5]?|[a-z]{1,20}(?=[ \t]*\r?\n))?/gi;
  let block: { start: number; end: number } | undefined;
  for (let match; (match = opening.exec(text));) {
    const fence = match[1]!;
    const start = opening.lastIndex;
    const closing = new RegExp(`\\n[ \\t]*${fence}|${fence}[ \\t]*\\r?(?:\\n|$)`, "g");
    closing.lastIndex = start;
    const closed = closing.exec(text);
    if (!closed) {
      // It closes in the middle of a sentence, or the text is cut off.
      const end = text.lastIndexOf(fence);
      return keepingLines(text, start, end >= start ? end : undefined);
    }
    block = { start, end: closed.index };
    opening.lastIndex = closing.lastIndex;
  }
  return block && keepingLines(text, block.start, block.end);
}

/**
 * All up to the last `</think>` goes, and then the last fenced block is the answer. Text that is
 * JSON already is left whole, since its strings may hold either.
 */
export function parseModelText(
  text: string,
  what: string,
  onRepeatedKey?: (repeat: RepeatedKey) => void,
): Parsed {
  const parse = (part: string) => parseJson(part, what, onRepeatedKey);
  const whole = parse(text);
  if (!whole.broken) return whole;

  const thought = text.lastIndexOf(END_OF_THOUGHT);
  if (thought < 0 && /^\s*<think>/.test(text))
    return { broken: { cause: "cut off", line: 1, detail: "it ends inside the model's thinking" } };
  const reply = thought < 0 ? text : keepingLines(text, thought + END_OF_THOUGHT.length);
  const bare = thought < 0 ? whole : parse(reply);
  if (!bare.broken) return bare;
  const block = lastFencedBlock(reply);
  return block === undefined ? bare : parse(block);
}
