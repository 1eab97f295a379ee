import { MIN_DOCUMENTS_TO_NAME } from "../scores/catalog";
import { publicBoard } from "../../benchmarks/published/boards";
import { count, inPoints, intervalText, listed, percent, perThousand, plural } from "../../display";
import { SIGNIFICANCE } from "../../stats/ranks";
import { MIN_DOCUMENTS_TO_TELL } from "../../stats/sample";
import { costDoubt, isPartial, isUncited, type Entry } from "../rankings/entries";
import { figureText, METRICS, type MetricName } from "../scores/figures";
import { dateOf } from "../rankings/dates";
import { scoresBy } from "./find-contenders";
import type { Pair } from "./pairs";
import type { Comparison } from "./read-comparison";
import { documentsOf } from "./slices";

const CLOSE = 0.02;
const WORTH_TELLING = 0.01;
const TOLD_FIGURES: MetricName[] = [
  "valueF1",
  "perfectRate",
  "wordF1",
  "pageF1",
  "completeness",
  "validRate",
];
const ALL = ["", "", "Both", "All three", "All four", "All five", "All six"];

interface Side {
  name: string;
  entry: Entry;
}

const inWords = (gap: number) => `${inPoints(gap)} points`;
const isNil = (gap: number) => inPoints(Math.abs(gap)) === "0.0";

/** Whether a tested gap can be trusted, in a few words. */
export function verdictOf({ p }: Pair, documents: number): string {
  if (p === null) return "cannot be tested";
  if (p <= SIGNIFICANCE) return "is unlikely to be chance";
  return documents < MIN_DOCUMENTS_TO_TELL
    ? "rests on too few documents to tell"
    : "could be chance";
}

function headline({ figure, slice, isHeld, standings }: Comparison, sides: Side[]): string {
  const [first, second] = sides as [Side, Side];
  const behind = ({ entry }: Side) => first.entry[figure]! - entry[figure]!;
  const scope = [
    figure !== "valueF1" && `in ${METRICS[figure].label.toLowerCase()}`,
    isHeld &&
      `on the ${plural(slice.positions.length, "document")} that ${sides.length > 2 ? "all" : "both"} attempted`,
    (slice.tags.length || slice.mix.length) && `(${standings.catalog.describe(slice)})`,
  ];
  const where = scope.filter(Boolean).join(" ") || "overall";
  const spread = behind(sides.at(-1)!);
  if (isNil(spread)) return `${ALL[sides.length]} score ${percent(first.entry[figure])} ${where}.`;
  if (sides.length === 2)
    return `${first.name} is ${inWords(spread)} ahead of ${second.name} ${where}.`;
  if (spread <= CLOSE) return `${ALL[sides.length]} are within ${inWords(spread)} ${where}.`;
  if (isNil(behind(second))) return `${first.name} and ${second.name} share the lead ${where}.`;
  return `${first.name} leads ${where}, ${inWords(behind(second))} ahead of ${second.name}.`;
}

/** Who is furthest behind whom in a row of figures. */
function gapIn(place: string, values: (number | null)[], names: string[]) {
  const known = values.flatMap((value, at) => (value === null ? [] : { value, name: names[at]! }));
  const sorted = known.sort((a, b) => b.value - a.value);
  const best = sorted[0];
  const worst = sorted.at(-1);
  if (!best || !worst || best.value - worst.value < WORTH_TELLING) return [];
  const gap = best.value - worst.value;
  return { gap, text: `${place}, where ${worst.name} is ${inWords(gap)} behind ${best.name}` };
}

function widestGaps({ figure, metrics, entries, names, slices, slice }: Comparison) {
  const byFigure = TOLD_FIGURES.filter((name) => name !== figure && metrics.includes(name)).flatMap(
    (name) =>
      gapIn(
        `in ${METRICS[name].label.toLowerCase()}`,
        entries.map((entry) => (isUncited(entry, name) ? null : entry[name])),
        names,
      ),
  );
  const bySlice = slices
    .filter(
      ({ documents }) =>
        (documents ?? Infinity) >= MIN_DOCUMENTS_TO_NAME && documents !== slice.positions.length,
    )
    .flatMap((row) =>
      gapIn(
        `on ${documentsOf(row)}`,
        // A gap that comes of skipping documents says nothing of their kind.
        row.entries.map((entry) => (entry && !isPartial(entry) ? entry[figure] : null)),
        names,
      ),
    );
  const told = [byFigure, bySlice].flatMap(
    (gaps) => gaps.sort((a, b) => b.gap - a.gap)[0]?.text ?? [],
  );
  if (!told.length) return undefined;
  return `${told.length > 1 ? "The widest gaps are" : "They differ"} ${told.join(", and ")}.`;
}

function uncited(sides: Side[]): string | undefined {
  const without = sides.filter(({ entry }) => isUncited(entry, "wordF1")).map(({ name }) => name);
  if (!without.length || !sides.some(({ entry }) => entry.wordF1)) return undefined;
  return `${listed(without)} ${without.length > 1 ? "give" : "gives"} no word evidence.`;
}

function smallSlices(comparison: Comparison): string | undefined {
  const hasSmall = comparison.slices.some(
    ({ documents }) => (documents ?? Infinity) < MIN_DOCUMENTS_TO_NAME,
  );
  return hasSmall && widestGaps(comparison)
    ? `That passes over slices of fewer than ${MIN_DOCUMENTS_TO_NAME} documents.`
    : undefined;
}

function prices(sides: Side[]): string | undefined {
  const priced = sides
    .filter(({ entry }) => !costDoubt(entry))
    .map(({ name, entry }) => ({ name, price: entry.costPerPage!, entry }))
    .sort((a, b) => a.price - b.price);
  const cheapest = priced[0];
  const dearest = priced.at(-1);
  if (!cheapest || !dearest || perThousand(cheapest.price) === perThousand(dearest.price))
    return undefined;
  const [least, most] = [cheapest, dearest].map(({ entry }) => figureText(entry, "costPerPage"));
  return `${cheapest.name} costs ${least} per 1,000 pages, against ${most} for ${dearest.name}.`;
}

function certainty({ pairs, slice, figure, contenders }: Comparison, sides: Side[]) {
  if (!contenders.some(scoresBy))
    return "These are reported figures, so the gaps cannot be tested.";
  const [first, second] = sides as [Side, Side];
  const top = [first.entry.id, second.entry.id];
  const pair = pairs.find(({ a, b }) => top.includes(a) && top.includes(b))!;
  if (isNil(first.entry[figure]! - second.entry[figure]!)) return undefined;
  const gap =
    sides.length > 2 ? `The gap between ${first.name} and ${second.name}` : "The overall gap";
  const reason = pair.p === null ? ", because one has no scores by document" : "";
  return `${gap} ${verdictOf(pair, slice.positions.length)}${reason}.`;
}

/** What the board says beside its figures must go with a comparison of them. */
export function originText({ benchmark, standings, contenders }: Comparison): string {
  const isReported = contenders.some(({ run }) => !run);
  return [isReported && dateOf(standings)?.text, publicBoard(benchmark.slug)?.caveat]
    .filter(Boolean)
    .join(" ");
}

function coverage(sides: Side[]): string | undefined {
  const partial = sides.filter(({ entry }) => isPartial(entry));
  if (!partial.length) return undefined;
  const [{ name, entry }] = partial as [Side];
  const who =
    partial.length > 1
      ? `${partial.length === sides.length ? ALL[sides.length] : `${partial.length} of them`} attempted only some`
      : `${name} attempted only ${count(entry.attempted!)}`;
  return `${who} of the ${plural(entry.documents!, "document")}, and a skipped document scores zero.`;
}

/** What a comparison shows, in sentences: the answer, what stands out, and how far to trust it. */
export function findingOf(comparison: Comparison) {
  const { order } = comparison.standings.overall;
  const sides = comparison.entries
    .map((entry, at) => ({ entry, name: comparison.names[at]! }))
    .sort((a, b) => order(a.entry, b.entry));
  if (comparison.unsettled) {
    const { ranges } = comparison.unsettled;
    const told = sides.flatMap(({ name, entry }) =>
      ranges.has(entry.id) ? `${name} ${intervalText(ranges.get(entry.id)!)}%` : [],
    );
    return {
      headline: "Open questions about the ground truth can still change which is best.",
      details: `Their accuracy could be: ${listed(told)}.`,
      caveats: prices(sides) ?? "",
    };
  }
  return {
    headline: headline(comparison, sides),
    details: [widestGaps(comparison), smallSlices(comparison), uncited(sides), prices(sides)]
      .filter(Boolean)
      .join(" "),
    caveats: [certainty(comparison, sides), coverage(sides), originText(comparison)]
      .filter(Boolean)
      .join(" "),
  };
}
