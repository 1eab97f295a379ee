import { listed, plural } from "../../display";
import { UserError } from "../../errors";
import { sum } from "../../stats/sample";
import { firstNames, guessOf, MAX_PLACES, type Guess } from "../guess/guess";
import type { HowRead } from "../guess/how-read";
import { toStorable } from "../parsing/text";
import { boxWarnings, type BoxCounts } from "./answer/box-conventions";
import type { Problem } from "./types";

export const MAX_PROBLEMS = 1000;
const MAX_MISSING_NAMED = 10;

export const repeatedKey = (key: string) =>
  `an object has the key ${JSON.stringify(key.slice(0, 200))} twice. Its last value counts.`;

/** What went wrong before any answer was looked for. `order` is that of the next document. */
export interface FileFindings {
  problems: (Problem & { order: number })[];
  unlisted: number;
  warnings: string[];
  /** The keys of the first record that fit a document. */
  idKeys: string[];
  /** What was dropped from names to make them fit, in words. */
  dropped?: string;
  /** The files that a picked folder leaves out, in words. */
  outside?: string;
}

/** How one document was read. */
export interface DocumentFindings extends HowRead {
  id: string;
  file: string;
  order: number;
  problems: string[];
  isBroken: boolean;
  hasCost: boolean;
  hasEstimate?: boolean;
  /** The date of the price list, if the estimate is ours. */
  pricedOn?: string;
  hasCitations?: boolean;
  hasConfidence?: boolean;
  hasWrappedValues?: boolean;
  fitsNoKey?: boolean;
  isBlank?: boolean;
  /** In a sheet. */
  fieldsWithoutColumn?: string[];
  keys?: { known: number; total: number };
  boxes?: BoxCounts;
  /** The places that tie for the answer. */
  tie?: string[];
  rivals?: string[];
  example?: string;
}

export interface Findings {
  files: FileFindings;
  documents: DocumentFindings[];
}

/** What reading an upload did, to be shown before anything is scored. Counts are of documents. */
export interface UploadCheck extends Guess {
  /** The start of the first answer, as it will be scored. */
  example: { id: string; file: string; text: string } | null;
  /** Keys of the answers at every level, and how many of them the schemas declare. */
  keys: { known: number; total: number };
  answered: number;
  broken: number;
  missing: number;
  /** The first few of them. */
  missingIds: string[];
  withCost: number;
  /** Of the others, those whose cost is estimated. */
  withEstimate?: number;
  /** The date of the list prices behind those estimates. */
  pricedOn?: string;
  withCitations: number;
  withConfidence: number;
  withWrappedValues: number;
  /** Where the answer may be, if that could not be decided. Any of them can be the answer path. */
  ambiguousPlaces: string[];
}

const MAX_NAMED = 6;

const some = (names: string[]) =>
  listed(
    names.length > MAX_NAMED
      ? [...names.slice(0, MAX_NAMED - 1), `${names.length - MAX_NAMED + 1} more`]
      : names,
  );

const byOrder = (a: { order: number }, b: { order: number }) => a.order - b.order;

/** A file's folder, without the steps that only say which document it is for. */
function runFolderOf({ id, file }: DocumentFindings): string {
  const own = id.toLowerCase().split("/");
  const isOwn = (step: string) => own.includes(step) || step.includes(own.at(-1)!);
  const steps = file.split("/").slice(0, -1);
  const end = steps.findIndex((step) => isOwn(step.toLowerCase()));
  return (end < 0 ? steps : steps.slice(0, end)).join("/");
}

/** The folders, or files of many documents, that the answers came from, if there are several. */
function sourcesOf(documents: DocumentFindings[]): string[] {
  const sources = new Set(documents.map((each) => (each.nameKey ? each.file : runFolderOf(each))));
  sources.delete("");
  return sources.size > 1 && sources.size < documents.length ? [...sources] : [];
}

function warningsOf(documents: DocumentFindings[]): string[] {
  const warnings = boxWarnings(documents.flatMap(({ boxes }) => boxes ?? []));
  const tied = documents.filter(({ tie }) => tie).length;
  const unfit = documents.filter(({ fitsNoKey }) => fitsNoKey).length;
  if (tied)
    warnings.push(
      `The answer could be in several places in ${plural(tied, "document")}. Choose one as the answer path (--answer-path).`,
    );
  if (unfit > documents.length / 2)
    warnings.push(
      `None of the schema's keys was found in ${plural(unfit, "output")}. Check that the run used this benchmark's schemas.`,
    );
  const places = [...new Set(documents.flatMap(({ place, rivals }) => (rivals ? place : [])))];
  if (places.length > 1)
    warnings.push(
      `The answers lie under ${some(places)}, and are scored as one system's. If they are not, pick one (--answer-path).`,
    );
  const folders = sourcesOf(documents.filter(({ nameKey }) => !nameKey));
  if (folders.length)
    warnings.push(
      `The answers come from ${some(folders)}, and are scored as one run. If they are not, pick one folder (--folder).`,
    );
  const unanswered = [...new Set(documents.flatMap((each) => each.fieldsWithoutColumn ?? []))];
  if (unanswered.length)
    warnings.push(`The sheet has no column for ${some(unanswered)}, so it gives no answer there.`);
  if (documents.length && documents.every(({ isBlank }) => isBlank))
    warnings.push(
      "Every answer is blank. If this is the template, put each document's answer into its output.",
    );
  return warnings;
}

/** Of two answers that records hold side by side, taking the fuller each time would flatter both. */
export function refuseMixedPlaces({ documents }: Findings): void {
  const contested = documents.filter(({ rivals = [] }) => rivals.length > 1).sort(byOrder);
  const [first] = contested;
  const other = contested.find(
    ({ place, rivals }) =>
      place !== first!.place && rivals!.includes(first!.place) && first!.rivals!.includes(place),
  );
  if (!other) return;
  const message = `The records hold answers under both "${first!.place}" and "${other.place}". Pick one (--answer-path).`;
  const choices = { answerPath: firstNames(first!.rivals!) };
  throw new UserError("bad_input", toStorable(message)).withChoices(choices);
}

/** Warnings first, then the problems in the order of the upload. */
export function problemsOf({ files, documents }: Findings): Problem[] {
  const all = files.problems
    .concat(
      documents.flatMap(({ file, order, problems }) =>
        problems.map((message) => ({ file, message, order })),
      ),
    )
    .sort(byOrder);
  const shown = all.slice(0, MAX_PROBLEMS);
  const unlisted = files.unlisted + all.length - shown.length;
  return [
    ...[...files.warnings, ...warningsOf(documents)].map((message) => ({
      file: "",
      message: toStorable(message),
      warning: true as const,
    })),
    ...shown.map(({ file, message }) => ({
      file: toStorable(file),
      message: toStorable(message),
    })),
    ...(unlisted ? [{ file: "", message: `${unlisted} more problems are not listed.` }] : []),
  ];
}

export function checkOf(findings: Findings, ids: string[]): UploadCheck {
  const documents = findings.documents.toSorted(byOrder);
  const totalOf = (amount: (document: DocumentFindings) => number | boolean | undefined) =>
    sum(documents.map((document) => Number(amount(document) ?? 0)));
  const first = documents.find(({ example }) => example !== undefined);
  const given = new Set(documents.map(({ id }) => id));
  const missing = ids.filter((id) => !given.has(id));
  return {
    ...guessOf(documents, { ...findings.files, folders: sourcesOf(documents) }),
    example: first ? { id: first.id, file: first.file, text: first.example! } : null,
    keys: { known: totalOf(({ keys }) => keys?.known), total: totalOf(({ keys }) => keys?.total) },
    answered: totalOf(({ isBroken }) => !isBroken),
    broken: totalOf(({ isBroken }) => isBroken),
    missing: missing.length,
    missingIds: missing.slice(0, MAX_MISSING_NAMED),
    withCost: totalOf(({ hasCost }) => hasCost),
    withEstimate: totalOf(({ hasEstimate }) => hasEstimate) || undefined,
    pricedOn: documents.find(({ pricedOn }) => pricedOn)?.pricedOn,
    withCitations: totalOf(({ hasCitations }) => hasCitations),
    withConfidence: totalOf(({ hasConfidence }) => hasConfidence),
    withWrappedValues: totalOf(({ hasWrappedValues }) => hasWrappedValues),
    ambiguousPlaces: [...new Set(documents.flatMap(({ tie }) => tie ?? []))].slice(0, MAX_PLACES),
  };
}
