import { seededRandom } from "../random";
import type {
  Answer,
  Citation,
  FieldRule,
  GoldDocument,
  Json,
  JsonObject,
  RulebookName,
} from "../scoring";

export const KINDS = [
  "flat",
  "nested",
  "fuzzy",
  "alternates",
  "cited",
  "repeated",
  "keyed",
  "declared",
] as const;

const TEXTS = [
  "brass hinge with two long screws",
  "brass hinge with two long screw",
  "steel hinge with two long screws",
  "oar",
  "Oar!",
];
const NAMES = [
  "Ada Quill",
  "A. Quill",
  "Quill, Ada",
  "Abe Quill",
  "Quill Corp",
  "Quill Corporation",
];

interface Row {
  cells: JsonObject;
  lines: Row[];
  /** Evidence or citations, by column. They move with their row. */
  extras: Record<string, Omit<FieldRule, "field_path">>;
}

/**
 * Small documents with few distinct values, so that ties and near misses are common. `arrange` lays
 * the same rows out in a new order.
 */
export function randomCase(kind: (typeof KINDS)[number], seed: number, mostRows: number) {
  const random = seededRandom(`${kind} ${seed}`);
  const below = (limit: number) => Math.floor(random() * limit);
  const pick = <T>(values: readonly T[]) => values[below(values.length)]!;
  const variety = 2 + below(mostRows);
  const columns: Record<string, () => Json> = {
    code: () => pick(["a", "A", "b", null]),
    amount: () => below(variety) + (kind === "declared" ? below(3) * 0.0008 : 0),
    unit: () => below(3),
    ...(kind === "fuzzy" && { description: () => pick(TEXTS) }),
    // Values that few rows have, as in a real ledger.
    ...(kind === "keyed" && {
      key: () => pick(["k", "K"]) + below(3 * variety),
      serial: () => below(3 * variety),
    }),
    ...(kind === "keyed" && seed % 4 === 1 && { description: () => pick(TEXTS) }),
    ...(kind === "declared" && { name: () => pick(NAMES), note: () => pick(TEXTS) }),
  };
  // Rows that only their places tell apart.
  const blanks = kind === "repeated" ? 0 : 0.1;
  if (kind === "repeated") Object.assign(columns, { code: () => "a", amount: () => below(2) });
  const cited = kind === "cited" || kind === "repeated" || (kind === "keyed" && seed % 2 === 0);
  const alternates = kind === "alternates" ? 0.4 : kind === "keyed" && seed % 3 === 0 ? 0.1 : 0;
  const nested = kind === "nested" || (kind === "cited" && seed % 3 === 0);

  const place = () => ({
    page: 1 + below(2),
    bbox: [0.1, below(3) / 10, 0.2, seed % 4 ? 0.05 : pick([0.05, 0.1])] as [
      number,
      number,
      number,
      number,
    ],
    coarse: seed % 5 === 0 && random() < 0.3,
  });
  function makeRows(most: number, depth: number, isGold: boolean): Row[] {
    return Array.from({ length: below(most + 1) }, () => {
      const row: Row = {
        cells: {},
        lines: depth > 0 ? makeRows(3, depth - 1, isGold) : [],
        extras: {},
      };
      for (const [name, make] of Object.entries(columns)) {
        if (random() < blanks) continue;
        row.cells[name] = make();
        if (cited && random() < (seed % 2 ? 0.8 : 0.3))
          row.extras[name] = { evidence: Array.from({ length: 1 + below(2) }, place) };
        if (alternates && isGold && random() < alternates) {
          row.extras[name] =
            random() < 0.5
              ? { evidence: [{ value: make() }] }
              : { evidence: [], normalizers: ["case_insensitive"] };
        }
      }
      return row;
    });
  }
  const [goldRows, predictedRows] = [true, false].map((isGold) =>
    makeRows(mostRows, nested ? 1 : 0, isGold),
  ) as [Row[], Row[]];
  // Each predicted row is then pieced together from two gold rows, with some misreadings.
  for (const { cells } of kind === "keyed" && goldRows.length ? predictedRows : []) {
    const most = pick(goldRows);
    const some = pick(goldRows);
    for (const name of Object.keys(cells))
      if (random() < 0.9) cells[name] = (random() < 0.7 ? most : some).cells[name] ?? null;
  }

  const types: JsonObject = {
    amount: { type: "number" },
    note: { type: "string", evaluation_config: "string_fuzzy" },
  };
  const properties = Object.fromEntries(
    Object.keys(columns).map((name) => [name, types[name] ?? {}]),
  );
  const list = (more: JsonObject) => ({
    type: "array",
    items: { type: "object", properties: { ...properties, ...more } },
  });
  const schema = { type: "object", properties: { rows: list(nested ? { lines: list({}) } : {}) } };

  function layOut(rows: Row[], path: string, rules: FieldRule[]): Json[] {
    const shuffled = rows
      .map((row) => ({ row, order: random() }))
      .sort((a, b) => a.order - b.order);
    return shuffled.map(({ row }, at) => {
      for (const [name, extra] of Object.entries(row.extras))
        rules.push({ field_path: `${path}[${at}].${name}`, ...extra });
      return nested && path === "rows"
        ? { ...row.cells, lines: layOut(row.lines, `${path}[${at}].lines`, rules) }
        : row.cells;
    });
  }
  const citationsOf = (rules: FieldRule[]): Citation[] =>
    rules.flatMap(({ field_path, evidence }) =>
      evidence.map(({ page, bbox }) => ({ field_path, page, bbox })),
    );

  function arrange(): { document: GoldDocument; answer: Answer; perfect: Answer } {
    const rules: FieldRule[] = [];
    const places: FieldRule[] = [];
    const gold = { rows: layOut(goldRows, "rows", rules) };
    const output = { rows: layOut(predictedRows, "rows", places) };
    const answer = { output, citations: citationsOf(places) };
    const again: FieldRule[] = [];
    const perfect = {
      output: { rows: layOut(goldRows, "rows", again) },
      citations: citationsOf(again),
    };
    return { document: { schema, gold, rules }, answer, perfect };
  }
  return { arrange, rulebook: (kind === "declared" ? "declared" : "unified") as RulebookName };
}
