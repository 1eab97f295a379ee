// Made-up ledgers and simulated runs, laid out as LlamaIndex publishes its data set and outputs.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { seededRandom } from "../../lib/random";
import { numberSetting } from "../../lib/runtime/settings";

/** A document's rows, which BENCH_SCALE multiplies. */
const ROWS: Record<string, number> = { short: 5, medium: 25, long: 150 };
const WORDS = "anchor bolt cable drum eyelet flange gasket hinge idler jack keel latch".split(" ");

export interface Named {
  /** Such as `short/invoice`. */
  id: string;
  tags: string[];
}

function rowFrom(random: () => number) {
  const below = (limit: number) => Math.floor(random() * limit);
  const words = (count: number) => Array.from({ length: count }, () => WORDS[below(12)]).join(" ");
  return {
    reference: `R${below(1e9).toString(36)}`,
    payee: `${words(2)} Ltd`,
    posted: `2025-0${1 + below(9)}-1${below(10)}`,
    memo: words(6),
    amount: below(5e6) / 100,
    quantity: 1 + below(40),
  };
}

type Row = ReturnType<typeof rowFrom>;
export type Ledger = Named & { rows: Row[] };

const properties = Object.fromEntries(
  Object.entries(rowFrom(() => 0)).map(([name, value]) => [name, { type: typeof value }]),
);
const SCHEMA = {
  type: "object",
  properties: { rows: { type: "array", items: { type: "object", properties } } },
};

const splitOf = ({ id }: Named) => id.split("/")[0]!;

export function ledgersFor(documents: Named[]): Ledger[] {
  const random = seededRandom("ledgers");
  const scale = numberSetting("BENCH_SCALE", 1);
  return documents.map((document) => {
    const length = Math.ceil(scale * ROWS[splitOf(document)]!);
    return { ...document, rows: Array.from({ length }, () => rowFrom(random)) };
  });
}

export const countValues = (ledgers: Ledger[]) =>
  ledgers.reduce((sum, { rows }) => sum + rows.length * Object.keys(properties).length, 0);

export function writeInside(folder: string, name: string, content: string): void {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
}

function writeSplits(folder: string, ledgers: Ledger[], lineOf: (ledger: Ledger) => object): void {
  for (const split of Object.keys(ROWS)) {
    const lines = ledgers.filter((each) => splitOf(each) === split).map(lineOf);
    writeInside(
      folder,
      `${split}.jsonl`,
      lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
    );
  }
}

export function writeDataset(folder: string, ledgers: Ledger[]): void {
  writeSplits(folder, ledgers, ({ id, tags, rows }) => ({
    id,
    tags,
    pdf: `docs/${id}.pdf`,
    data_schema: JSON.stringify(SCHEMA),
    expected_output: JSON.stringify({ rows }),
  }));
  for (const { id } of ledgers) writeInside(folder, `docs/${id}.pdf`, `%PDF-1.4 ${id}`);
}

/** Each run loses some rows and misreads some cells. Returns their folders' names. */
export function writeRuns(folder: string, ledgers: Ledger[], count: number): string[] {
  return Array.from({ length: count }, (_, at) => {
    const name = `simulated_${at + 1}`;
    const random = seededRandom(name);
    const slips = 0.02 + 0.2 * random();
    const misread = (row: Row) => {
      const wrong = Object.entries(rowFrom(random)).filter(() => random() < slips);
      return { ...row, ...Object.fromEntries(wrong) };
    };
    writeSplits(join(folder, "results", name), ledgers, ({ id, rows }) => ({
      request: { example_id: id },
      output: { extracted_data: { rows: rows.filter(() => random() > slips / 2).map(misread) } },
    }));
    return name;
  });
}
