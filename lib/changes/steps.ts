// How far an account's own benchmark has come, from its documents to a decision.
import { can, findBenchmark } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { fieldSetsOf, type FieldSet } from "../benchmarks/field-sets";
import { documentsOf, versionInReview, type DocumentInfo } from "../benchmarks/versions";
import { plural } from "../display";
import { MIN_DOCUMENTS_TO_TELL, sum } from "../stats/sample";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { checkStatusOf } from "../truth/status";
import { workOn } from "./read";
import { unreadFieldsOf } from "./unread-fields";
import { totalPages } from "./total-pages";

export interface StepStatus {
  isDone: boolean;
  /** What is done, or else what is left to do. */
  text: string;
}

export const NOT_BEGUN = {
  documents: { isDone: false, text: "PDFs, scans or other files" },
  fields: { isDone: false, text: "What to read from each" },
  systems: { isDone: false, text: "Run them, or drop their outputs" },
  check: { isDone: false, text: "Where the systems differ" },
  decide: { isDone: false, text: "Ranking, cost and report" },
} satisfies Record<string, StepStatus>;

export type Step = keyof typeof NOT_BEGUN;

function documentsStatus(documents: DocumentInfo[]): StepStatus {
  if (!documents.length) return NOT_BEGUN.documents;
  const pages = totalPages(documents);
  const length = pages ? `, ${plural(pages, "page")}` : "";
  const advice =
    documents.length < MIN_DOCUMENTS_TO_TELL ? `; ${MIN_DOCUMENTS_TO_TELL} or more are better` : "";
  return { isDone: true, text: plural(documents.length, "document") + length + advice };
}

function fieldsStatus(sets: FieldSet[]): StepStatus {
  const fields = sum(sets.map(({ schemaKeys }) => schemaKeys));
  if (!fields) return NOT_BEGUN.fields;
  const lacking = sets.flatMap(({ schemaKeys, documents }) => (schemaKeys ? [] : documents));
  if (lacking.length)
    return {
      isDone: false,
      text: `${plural(lacking.length, "document has", "documents have")} none`,
    };
  const kinds = sets.length > 1 ? ` in ${sets.length} kinds` : "";
  return { isDone: true, text: plural(fields, "field") + kinds };
}

/** One system can be scored against ground truth that was brought. It takes two to draft it. */
function systemsStatus(systems: number, hasTruth: boolean, unread: string[]): StepStatus {
  if (!systems) return NOT_BEGUN.systems;
  if (unread.length)
    return {
      isDone: false,
      text: `${plural(unread.length, "field has", "fields have")} not been read`,
    };
  if (systems === 1 && !hasTruth) return { isDone: false, text: "1 system; add another" };
  return { isDone: true, text: plural(systems, "system") };
}

export async function stepsOf(benchmark: Benchmark) {
  const documents = await documentsOf(await versionInReview(benchmark));
  const systems = await db().submission.count({
    where: { benchmarkId: benchmark.id, onBoard: true },
  });
  const hasTruth = documents.some(({ hasGold }) => hasGold);
  const sets = await fieldSetsOf(benchmark, documents);
  const unread = await unreadFieldsOf(benchmark, documents);
  const check = await checkStatusOf(benchmark);
  const steps: Record<Step, StepStatus> = {
    documents: documentsStatus(documents),
    fields: fieldsStatus(sets),
    systems: systemsStatus(systems, hasTruth, unread),
    check,
    decide: check.isDone
      ? { isDone: false, text: "Give your costs, and get a report" }
      : NOT_BEGUN.decide,
  };
  return { steps, sets, unread, hasScores: systems > 0 && hasTruth };
}

/** With nothing to rank yet, and nothing under way, its maintainers are taken to what is next. */
export async function openingStepOf(viewer: Viewer, slug: string): Promise<Step | undefined> {
  const benchmark = await findBenchmark(viewer, slug);
  if (!can.editDocuments(viewer, benchmark)) return undefined;
  const { steps, hasScores } = await stepsOf(benchmark);
  if (hasScores || (await workOn(benchmark))) return undefined;
  return (Object.keys(steps) as Step[]).find((step) => !steps[step].isDone);
}
