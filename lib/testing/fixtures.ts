import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../random";

const DOMAINS = ["shipping", "banking"];
const ROWS = 6;

export const invoiceSchema = {
  type: "object",
  properties: {
    vendor: { type: "string" },
    total: { type: "number" },
    lines: {
      type: "array",
      items: {
        type: "object",
        properties: { item: { type: "string" }, amount: { type: "number" } },
      },
    },
  },
};

/**
 * Made-up invoices in two domains. Every gold text holds "GOLDEN", so that a leak is easy to look
 * for.
 */
export function invoices(count = 24) {
  return Array.from({ length: count }, (_, at) => {
    const domain = DOMAINS[at % 2]!;
    const lines = Array.from({ length: ROWS }, (_, row) => ({
      item: `GOLDEN part ${at}-${row}`,
      amount: 100 * at + row,
    }));
    return {
      id: `${domain}/invoice-${at}`,
      domain,
      gold: { vendor: `GOLDEN vendor ${at}`, total: 1000 + at, lines },
    };
  });
}

/** Writes the invoices as sidecars, without PDFs. Returns the folder. */
export function writeInvoices(folder: string, documents = invoices()): string {
  for (const [at, { id, domain, gold }] of documents.entries()) {
    const tags = [`domain:${domain}`, `length:${at % 3 ? "short" : "long"}`];
    const rules = { vendor: { evidence: [{ page: 1, bbox: [0.1, 0.1, 0.3, 0.02] }] } };
    mkdirSync(join(folder, domain), { recursive: true });
    writeFileSync(
      join(folder, `${id}.test.json`),
      JSON.stringify({
        tags,
        data_schema: invoiceSchema,
        expected_output: gold,
        _field_rules: rules,
      }),
    );
  }
  return folder;
}

interface Simulated {
  seed: string;
  /** The chance that a value is right, overall or by domain. */
  accuracy: number | Record<string, number>;
  costUsd?: number;
}

/** JSON Lines from a simulated system. */
export function invoicePredictions(
  { seed, accuracy, costUsd }: Simulated,
  documents = invoices(),
): string {
  const random = seededRandom(seed);
  const lines = documents.map(({ id, domain, gold }) => {
    const isRight = () => random() < (typeof accuracy === "number" ? accuracy : accuracy[domain]!);
    const text = (value: string) => (isRight() ? value : `misread ${random()}`);
    const number = (value: number) => (isRight() ? value : -random());
    const output = {
      vendor: text(gold.vendor),
      total: number(gold.total),
      lines: gold.lines.map(({ item, amount }) => ({ item: text(item), amount: number(amount) })),
    };
    return JSON.stringify({
      id,
      output,
      citations: [{ field_path: "vendor", page: 1, bbox: [0.1, 0.1, 0.3, 0.02] }],
      cost_usd: costUsd,
      pages: 2,
      latency_ms: 1500,
    });
  });
  return `${lines.join("\n")}\n`;
}
