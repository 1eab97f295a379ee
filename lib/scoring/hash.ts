import { canonicalJson, type Json } from "../json/value";

const HALF = 0x3fffffff;
const bits = new Float64Array(1);
const words = new Int32Array(bits.buffer);

function mix(value: number, salt: number): number {
  let hash = Math.imul(value ^ salt, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) & HALF;
}

/**
 * A hash of content, in two halves that each fit a small integer. Pairing orders rows by it, so
 * that ties never depend on the order in which rows were written. No verdict rests on it.
 */
export interface Hash {
  high: number;
  low: number;
}

export const emptyHash = (): Hash => ({ high: 0, low: 0 });

export function hashValue<T extends Hash>(value: Json, salt: number, into: T): T {
  let high = 0x2545f491;
  let low = 0x1b873593;
  if (typeof value === "number") {
    bits[0] = value + 0;
    high = mix(words[0]!, high) + words[1]!;
    low = mix(words[1]!, low) + words[0]!;
  } else {
    const text =
      typeof value === "string"
        ? value
        : typeof value === "object" && value
          ? canonicalJson(value)
          : String(value);
    if (typeof value !== "string") high++;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      high = Math.imul(high ^ code, 0x01000193);
      low = Math.imul(low + code, 0x5bd1e995) ^ (low >>> 15);
    }
  }
  into.high = mix(high, salt);
  into.low = mix(low, ~salt);
  return into;
}

export const saltOf = (text: string) => hashValue(text, 0, emptyHash()).low;

/** Adds a part to a sum, in which order does not count. */
export function addHash(sum: Hash, part: Hash, salt: number): void {
  const high = Math.imul(part.high ^ (part.low >>> 7), 0x25ebca6b ^ (salt << 1));
  const low = Math.imul(part.low ^ (part.high >>> 9), 0x32b2ae35 ^ (salt << 1));
  sum.high = (sum.high + (high ^ (high >>> 15))) & HALF;
  sum.low = (sum.low + (low ^ (low >>> 15))) & HALF;
}

export const hashNumber = ({ high, low }: Hash) => high * 2 ** 23 + (low >>> 7);
