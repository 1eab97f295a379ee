// The usual questions, answered from every public board. Each finding is of one board, under that
// board's rules, and names only an untuned entry that attempted every document in question.
import { policyOf } from "../../accounts/policy";
import type { Group } from "../../benchmarks/products/find";
import { publicBoard } from "../../benchmarks/published/boards";
import { percent, plural } from "../../display";
import { groupBy } from "../../group-by";
import { comparable, SIGNIFICANCE } from "../../stats/ranks";
import { documentWeights } from "../../stats/sample";
import { costDoubt, isPartial, type Entry } from "../rankings/entries";
import type { Ranking } from "../rankings/ranking";
import { MIN_DOCUMENTS_TO_NAME } from "../scores/catalog";
import { isOwnBoard } from "../systems/describe";
import type { Overview } from "./read-overview";
import type { Table } from "./tables";

export const MIN_SYSTEMS_TO_NAME = 3;
const CLOSE = 0.02;
const NOT_ENGLISH = "language:!en";

export interface Finding {
  product: Group;
  entry: Entry;
  table: Table;
  /** The slice. */
  tags: string[];
  documents: number;
  score: number;
  own: boolean;
  /** How many other products have the same figure. */
  tied: number;
  /** The next product, if a paired test cannot tell the two apart. */
  closeTo?: Group;
}

export interface Answer {
  id: "long-lists" | "handwriting" | "languages" | "open-weights" | "cheapest";
  question: string;
  finding?: Finding;
  /** What a reader should know beside it. */
  also: { label: string; finding: Finding }[];
  /** Why there is no finding, and the little that there is. */
  unknown?: { text: string; slice?: Pick<Finding, "table" | "tags"> };
}

/** The entries that may be named on some of a table's documents, best first. */
interface Contest {
  table: Table;
  tags: string[];
  documents: number;
  ranking: Ranking;
  entries: Entry[];
  productOf(entry: Entry): Group;
}

function contestOn({ products }: Overview, table: Table, tags: string[] = []): Contest {
  const ranking = table.standings.ranking(table.standings.catalog.slice(tags));
  const entries = ranking.entries.filter(
    (entry) => products.has(entry.systemSlug) && !entry.tuned && !isPartial(entry),
  );
  const stated = tags.length ? entries[0]?.documents : table.documents;
  const documents = ranking.slice.positions.length || (stated ?? 0);
  const productOf = ({ systemSlug }: Entry) => products.get(systemSlug)!;
  return { table, tags, documents, ranking, entries, productOf };
}

const only = (contest: Contest, keep: (entry: Entry) => boolean): Contest => ({
  ...contest,
  entries: contest.entries.filter(keep),
});

const ofOtherMakers = (contest: Contest) =>
  only(contest, (entry) => !isOwnBoard(contest.productOf(entry), contest.table.slug));

const isTelling = ({ documents, entries, table }: Contest) =>
  documents >= MIN_DOCUMENTS_TO_NAME &&
  entries.length >= MIN_SYSTEMS_TO_NAME &&
  entries[0]![table.figure]! > 0;

/** One for each board, with the most documents first. */
function telling(contests: Contest[]): Contest[] {
  const byBoard = groupBy(contests.filter(isTelling), ({ table }) => table.slug);
  return [...byBoard.values()].map((each) => each[0]!).sort((a, b) => b.documents - a.documents);
}

/** The first entry, in order of `valueOf`. */
function firstOf(contest: Contest, valueOf: (entry: Entry) => number): Finding {
  const { table, tags, documents, entries, productOf } = contest;
  const entry = entries[0]!;
  const product = productOf(entry);
  const equals = entries.filter((other) => comparable(valueOf(other) - valueOf(entry)) === 0);
  const tied = new Set(equals.map(productOf)).size - 1;
  const own = isOwnBoard(product, table.slug);
  return { product, entry, table, tags, documents, score: entry[table.figure]!, own, tied };
}

function bestOf(contest: Contest): Finding {
  const { ranking, entries, table, productOf } = contest;
  const best = firstOf(contest, (entry) => entry[table.figure]!);
  const next = entries.find((entry) => productOf(entry) !== best.product);
  if (!next || best.tied || !ranking.byDocument(best.entry) || !ranking.byDocument(next))
    return best;
  const p = ranking.pBetween(best.entry, next, documentWeights(ranking.slice.strata));
  return p > SIGNIFICANCE ? { ...best, closeTo: productOf(next) } : best;
}

function whyUnknown(contests: Contest[]): Answer["unknown"] {
  const [largest] = contests.toSorted((a, b) => b.documents - a.documents);
  if (!largest?.documents) return { text: "No public benchmark gives figures for this." };
  const { documents, table, tags } = largest;
  const some = plural(documents, "such document");
  const text =
    documents < MIN_DOCUMENTS_TO_NAME
      ? `${table.name} has only ${some}, and it takes ${MIN_DOCUMENTS_TO_NAME} to name a winner.`
      : `${table.name} has ${some}, but too few systems have a score on them.`;
  return { text, slice: { table, tags } };
}

/** The leader of the largest contest, set against others' products and against other boards. */
function leaderOf(id: Answer["id"], question: string, contests: Contest[]): Answer {
  const [main, second] = telling(contests);
  if (!main) return { id, question, also: [], unknown: whyUnknown(contests) };
  const finding = bestOf(main);
  const rivals = finding.own
    ? ofOtherMakers(main)
    : only(main, (entry) => main.productOf(entry) !== finding.product);
  const also: Answer["also"] = [];
  if (rivals.entries[0]?.[main.table.figure])
    also.push({ label: finding.own ? "Best of other makers" : "Next", finding: bestOf(rivals) });
  if (second) also.push({ label: `On ${second.table.name}`, finding: bestOf(second) });
  return { id, question, finding, also };
}

/** The slices whose label fits, on every board. */
function labelled(overview: Overview, label: RegExp): Contest[] {
  return overview.tables.flatMap((table) => {
    const { catalog } = table.standings;
    const tag = catalog.tags.find((each) => label.test(catalog.label(each)));
    return tag ? contestOn(overview, table, [tag]) : [];
  });
}

function longLists(overview: Overview): Answer {
  const isOfLists = ({ slug }: Table) => !!publicBoard(slug)?.allLongLists;
  const whole = overview.tables.filter(isOfLists).map((table) => contestOn(overview, table));
  const slices = labelled(overview, /^long lists?$/i).filter(({ table }) => !isOfLists(table));
  return leaderOf("long-lists", "Long lists", [...whole, ...slices]);
}

function otherLanguages(overview: Overview): Answer {
  const contests = overview.tables
    .filter(({ standings }) => policyOf(standings.benchmark).showsDetail)
    .filter(({ standings }) => standings.catalog.tags.includes("language:en"))
    .map((table) => contestOn(overview, table, [NOT_ENGLISH]));
  return leaderOf("languages", "Languages other than English", contests);
}

function openWeights(overview: Overview): Answer {
  const contests = overview.tables
    .map((table) => contestOn(overview, table))
    .map((contest) => only(contest, (entry) => !!contest.productOf(entry).openWeights))
    .filter(({ entries }) => entries.length > 0);
  return leaderOf("open-weights", "Open weights", contests);
}

function cheapestOf(contest: Contest): Finding {
  const entries = contest.entries.toSorted((a, b) => a.costPerPage! - b.costPerPage!);
  return firstOf({ ...contest, entries }, (entry) => entry.costPerPage!);
}

function cheapest(overview: Overview): Answer {
  const id = "cheapest";
  const contests = overview.tables.map((table) => contestOn(overview, table));
  const [priced] = telling(contests.map((each) => only(each, (entry) => !costDoubt(entry))));
  if (!priced)
    return { id, question: "Cheapest", also: [], unknown: { text: "Too few state a price." } };
  const { figure } = priced.table;
  const best = contests.find(({ table }) => table === priced.table)!.entries[0]![figure]!;
  const near = only(priced, (entry) => best - entry[figure]! <= CLOSE + 1e-9);
  const ofAll = cheapestOf(priced);
  if (!near.entries.length) return { id, question: "Cheapest", finding: ofAll, also: [] };
  const finding = cheapestOf(near);
  const rivals = ofOtherMakers(near);
  const also: Answer["also"] = [];
  if (finding.own && rivals.entries.length)
    also.push({ label: "Of other makers", finding: cheapestOf(rivals) });
  if (ofAll.entry !== finding.entry) also.push({ label: "Lowest price", finding: ofAll });
  return { id, question: `Cheapest within 2 points of the best (${percent(best)})`, finding, also };
}

export function answersOf(overview: Overview): Answer[] {
  return [
    longLists(overview),
    leaderOf("handwriting", "Handwriting", labelled(overview, /^handwrit(ing|ten)$/i)),
    otherLanguages(overview),
    openWeights(overview),
    cheapest(overview),
  ];
}
