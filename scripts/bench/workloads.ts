import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../../lib/random";
import type { Citation, Json, JsonObject } from "../../lib/scoring";
import { hasSharedData } from "../../lib/testing/shared-data";
import { realRows } from "./real-rows";

let random = seededRandom(0);
const below = (limit: number) => Math.floor(random() * limit);
const pick = <T>(values: T[]) => values[below(values.length)]!;
const times = <T>(count: number, make: (at: number) => T) =>
  Array.from({ length: count }, (_, at) => make(at));
const WORDS =
  "anchor bolt cable drum eyelet flange gasket hinge idler jack keel latch mast nozzle oar pulley rivet shackle tiller valve winch yoke".split(
    " ",
  );
const words = (count: number) => times(count, () => pick(WORDS)).join(" ");

type Columns = Record<string, () => Json>;

const ledger = (text = "memo"): Columns => ({
  reference: () => `R${below(1e9).toString(36).toUpperCase()}`,
  payee: () => `${words(2)} Ltd`,
  posted: () => new Date(Date.UTC(2025, below(12), 1 + below(28))).toISOString().slice(0, 10),
  amount: () => below(5e6) / 100,
  quantity: () => 1 + below(40),
  currency: () => pick(["USD", "USD", "USD", "EUR"]),
  cleared: () => random() < 0.8,
  [text]: () => (random() < 0.2 ? null : words(6)),
});
const constant: Columns = Object.fromEntries(times(8, (at) => [`column${at}`, () => "same"]));
const fewValues: Columns = Object.fromEntries(times(8, (at) => [`column${at}`, () => below(3)]));

const rowOf = (columns: Columns): JsonObject =>
  Object.fromEntries(Object.entries(columns).map(([name, make]) => [name, make()]));
const TYPES: Record<string, string> = { amount: "number", quantity: "integer", cleared: "boolean" };
const typeOf = (name: string) => TYPES[name] ?? (name.startsWith("column") ? undefined : "string");
const listOf = (columns: Columns, more: JsonObject = {}): Json => ({
  type: "array",
  items: {
    type: "object",
    properties: {
      ...Object.fromEntries(
        Object.keys(columns).map((name): [string, Json] => [
          name,
          typeOf(name) ? { type: [typeOf(name)!, "null"] } : {},
        ]),
      ),
      ...more,
    },
  },
});

/** Loses 3% of the rows, invents 2%, and shuffles. */
function misreadRows<T>(
  gold: T[],
  misread: (row: T) => Json,
  invent: () => Json,
): { from?: number; row: Json }[] {
  const kept = gold.flatMap((row, from) =>
    random() < 0.03 ? [] : [{ from, row: misread(row), order: random() }],
  );
  const invented = times(Math.ceil(gold.length * 0.02), () => ({ row: invent(), order: random() }));
  return [...kept, ...invented].sort((a, b) => a.order - b.order);
}

function misreadCells(row: JsonObject, columns: Columns, everyRowWrong = false): JsonObject {
  const forced = everyRowWrong && pick(["reference", "amount"]);
  const copy = { ...row };
  for (const [name, make] of Object.entries(columns))
    if (name === forced || random() < 0.04) copy[name] = make();
  if (typeof copy.description === "string" && random() < 0.5)
    copy.description = copy.description.slice(0, -1);
  return copy;
}

interface Case {
  list: Json;
  gold: Json[];
  predicted: Json[];
  rules?: JsonObject;
  citations?: Citation[];
  confidence?: Record<string, number>;
}

function table(
  rows: number,
  columns: Columns,
  { cited = false, alternates = false, everyRowWrong = false } = {},
): Case {
  const gold = times(rows, () => rowOf(columns));
  const names = Object.keys(columns);
  const placeOf = (row: number, column: number) => ({
    page: 1 + Math.floor(row / 40),
    bbox: [column / 8, (row % 40) / 40, 0.1, 0.02] as Citation["bbox"] & Json,
  });
  const rules: JsonObject = {};
  gold.forEach((row, at) => {
    if (cited)
      names.forEach(
        (name, column) =>
          (rules[`rows[${at}].${name}`] = {
            evidence: [{ ...placeOf(at, column), value: row[name]! }],
          }),
      );
    if (alternates && at % 10 === 0)
      rules[`rows[${at}].payee`] = {
        evidence: [{ value: String(row.payee).replace("Ltd", "Limited") }],
      };
  });
  const read = misreadRows(
    gold,
    (row) => misreadCells(row, columns, everyRowWrong),
    () => rowOf(columns),
  );
  const citations = read.flatMap(({ from }, at) =>
    cited && from !== undefined
      ? names.map((name, column) => ({
          field_path: `rows[${at}].${name}`,
          ...placeOf(from + Number(random() < 0.2), column),
        }))
      : [],
  );
  return { list: listOf(columns), gold, predicted: read.map(({ row }) => row), rules, citations };
}

function unrelated(goldRows: number, predictedRows: number, columns: Columns): Case {
  return {
    list: listOf(columns),
    gold: times(goldRows, () => rowOf(columns)),
    predicted: times(predictedRows, () => rowOf(columns)),
  };
}

function claims(count: number, lines: number): Case {
  const { reference, payee, posted, ...line } = ledger();
  const head = { reference: reference!, payee: payee!, posted: posted! };
  const claim = () => ({ ...rowOf(head), lines: times(lines, () => rowOf(line)) });
  const gold = times(count, claim);
  const misread = (row: ReturnType<typeof claim>) => ({
    ...misreadCells(row, head),
    lines: misreadRows(
      row.lines,
      (each) => misreadCells(each, line),
      () => rowOf(line),
    ).map((each) => each.row),
  });
  return {
    list: listOf(head, { lines: listOf(line) }),
    gold,
    predicted: misreadRows(gold, misread, claim).map(({ row }) => row),
  };
}

/**
 * Gold is free text, as in the research papers; the prediction is records, or text with small
 * slips.
 */
function references(as: "records" | "text"): Case {
  const works = times(1081, () => ({
    authors: words(8),
    year: 2015 + below(10),
    title: words(9),
    venue: words(5),
  }));
  const textOf = ({ authors, year, title, venue }: (typeof works)[number]) =>
    `${authors}. ${year}. ${title}. In ${venue}.`;
  const read = works
    .slice(0, 1000)
    .map((work) => ({ ...work, title: random() < 0.1 ? words(9) : work.title.toUpperCase() }));
  const items = {
    type: "object",
    required: ["title", "year"],
    properties: { title: { type: "string" }, year: { type: "integer" }, venue: { type: "string" } },
  };
  return {
    list: { type: "array", items },
    gold: works.map(textOf),
    predicted: read.reverse().map((work) => (as === "text" ? textOf(work) : work)),
  };
}

function longText(): Case {
  const description = words(1_700_000).slice(0, 1e7);
  const columns = { description: () => description };
  return {
    list: listOf(columns),
    gold: [{ description }, { description: "short" }],
    predicted: [{ description: `x${description.slice(5)}y` }],
  };
}

export interface Workload {
  about: string;
  rulebook?: "declared";
  cases(): Case[];
}

const one = (about: string, make: () => Case, rulebook?: "declared"): Workload => ({
  about,
  rulebook,
  cases: () => [make()],
});

const suite = () =>
  [...times(252, () => 25), ...times(98, () => 250), ...times(20, () => 1500)].map((rows) =>
    table(rows, ledger(), { cited: true }),
  );

function withScores(each: Case): Case {
  const paths = each.predicted.flatMap((row, at) =>
    Object.keys(row as JsonObject).map((name) => `rows[${at}].${name}`),
  );
  return { ...each, confidence: Object.fromEntries(paths.map((path) => [path, random()])) };
}

export const WORKLOADS: Record<string, Workload> = {
  suite: { about: "370 documents, every cell cited", cases: suite },
  "suite-confidence": {
    about: "The same, with a distinct score on every cell",
    cases: () => suite().map(withScores),
  },
  cited: one("5,000 rows, every cell cited", () => table(5000, ledger(), { cited: true })),
  fuzzy: one("2,000 rows with a description", () => table(2000, ledger("description"))),
  "fuzzy-x10": one("20,000 such rows", () => table(20_000, ledger("description"))),
  alternates: one("1,000 rows with alternates", () => table(1000, ledger(), { alternates: true })),
  large: one("7,740 rows, none wholly right", () => table(7740, ledger(), { everyRowWrong: true })),
  giant: one("77,400 such rows", () => table(77_400, ledger(), { everyRowWrong: true })),
  nested: one("500 claims of 20 lines", () => claims(500, 20)),
  "nested-x10": one("5,000 such claims", () => claims(5000, 20)),
  references: one(
    "1,081 free-text citations against 1,000 records",
    () => references("records"),
    "declared",
  ),
  "references-text": one("The same against 1,000 texts", () => references("text"), "declared"),
  declared: one(
    "7,740 rows by declared metrics",
    () => table(7740, ledger(), { everyRowWrong: true }),
    "declared",
  ),
  identical: one("77,400 identical rows", () => table(77_400, constant)),
  "identical-cited": one("10,000 identical rows, cited", () =>
    table(10_000, constant, { cited: true }),
  ),
  "few-values": one("10,000 rows of three-valued columns", () => table(10_000, fewValues)),
  "few-values-x8": one("77,400 such rows", () => table(77_400, fewValues)),
  junk: one("10,000 rows against 10,000 unrelated", () => unrelated(10_000, 10_000, ledger())),
  "few-values-junk": one("The same with three-valued columns", () =>
    unrelated(10_000, 10_000, fewValues),
  ),
  "junk-x8": one("77,400 rows against as many unrelated", () =>
    unrelated(77_400, 77_400, ledger()),
  ),
  "fuzzy-junk": one("5,000 unrelated rows a side, with a description", () =>
    unrelated(5000, 5000, ledger("description")),
  ),
  "nested-junk": one("500 claims against 500 unrelated", () => ({
    ...claims(500, 20),
    predicted: claims(500, 20).gold,
  })),
  "few-values-cited": one("10,000 rows of three-valued columns, cited", () =>
    table(10_000, fewValues, { cited: true }),
  ),
  truncated: one("77,400 rows against 100 unrelated", () => unrelated(77_400, 100, ledger())),
  flood: one("10 rows against 500,000", () => unrelated(10, 500_000, ledger())),
  "long-text": one("A 10 MB description", longText),
  ...(hasSharedData && {
    real: { about: "LongListBench's 29,599 rows against Reducto's", cases: realRows },
    "real-declared": { about: "The same under `declared`", cases: realRows, rulebook: "declared" },
  }),
};

/** Writes `folder/benchmark` and `folder/predictions.jsonl`. */
export function writeWorkload(name: string, folder: string, seed = 1): void {
  random = seededRandom(`${name} ${seed}`);
  mkdirSync(join(folder, "benchmark", "all"), { recursive: true });
  writeFileSync(
    join(folder, "benchmark", "benchmark.json"),
    JSON.stringify({ name, rulebook: WORKLOADS[name]!.rulebook ?? "unified" }),
  );
  const lines = WORKLOADS[name]!.cases().map((each, at) => {
    const { list, gold, predicted, rules, citations, confidence } = each;
    const tags = [`domain:D${1 + (at % 8)}`];
    const sidecar = {
      tags,
      data_schema: { type: "object", properties: { rows: list } },
      expected_output: { rows: gold },
      _field_rules: rules,
    };
    writeFileSync(
      join(folder, "benchmark", "all", `ledger-${at}.test.json`),
      JSON.stringify(sidecar),
    );
    return JSON.stringify({
      id: `all/ledger-${at}`,
      output: { rows: predicted },
      citations,
      confidence,
    });
  });
  writeFileSync(join(folder, "predictions.jsonl"), `${lines.join("\n")}\n`);
}
