import type { BenchmarkDocument } from "../formats/benchmark/types";
import type { Json } from "../json/value";
import type { Citation } from "../scoring";
import type { Voice } from "./dispute";

const text = { type: ["string", "null"] };
const number = { type: ["number", "null"] };
const listOf = (properties: Record<string, Json>) => ({
  type: "array",
  items: { type: "object", properties },
});

/** A small statement for tests. Every row has the same currency, so any two rows share a cell. */
export function statement(length: number) {
  const gold = {
    title: "Statement of account",
    note: null as string | null,
    rows: Array.from({ length }, (_, at) => ({
      reference: `R-${1000 + at}`,
      amount: 100 + 7 * at,
      units: 5000 + at,
      currency: "EUR",
    })),
    total: 12345,
  };
  const rows = listOf({
    reference: text,
    amount: number,
    units: number,
    currency: text,
    lines: listOf({ code: text }),
  });
  const schema = { type: "object", properties: { title: text, note: text, rows, total: number } };
  return { id: "bank/statement", tags: [], schema, gold, rules: [] } as BenchmarkDocument & {
    gold: typeof gold;
  };
}

/** Voices named a, b, c and so on. */
export function voicesOf(outputs: Json[], citations: Citation[][] = []): Voice[] {
  return outputs.map((output, at) => ({
    name: String.fromCharCode(97 + at),
    answer: { output, citations: citations[at] },
  }));
}
