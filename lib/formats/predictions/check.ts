import { plural } from "../../display";
import { toStorable } from "../text";
import { boxWarnings, type BoxCounts } from "./answer/box-conventions";
import type { Problem } from "./types";

export const MAX_PROBLEMS = 1000;
export const MAX_PLACES = 10;

export const repeatedKey = (key: string) =>
  `an object has the key ${JSON.stringify(key.slice(0, 200))} twice. Its last value counts.`;

/** What went wrong before any answer was looked for. `order` is that of the next document. */
export interface FileFindings {
  problems: (Problem & { order: number })[];
  unlisted: number;
}

/** How one document was read. */
export interface DocumentFindings {
  id: string;
  file: string;
  order: number;
  format: string;
  /** Where the answer was found below a wrapper, or "". */
  place: string;
  problems: string[];
  isBroken: boolean;
  hasCost: boolean;
  hasCitations?: boolean;
  hasConfidence?: boolean;
  hasWrappedValues?: boolean;
  fitsNoKey?: boolean;
  keys?: { known: number; total: number };
  boxes?: BoxCounts;
  /** The places that tie for the answer. */
  tie?: string[];
  example?: string;
}

export interface Findings {
  files: FileFindings;
  documents: DocumentFindings[];
}

/** What reading an upload did, to be shown before anything is scored. Counts are of documents. */
export interface UploadCheck {
  formats: { format: string; place: string; documents: number }[];
  /** The start of the first answer, as it will be scored. */
  example: { id: string; file: string; text: string } | null;
  /** Keys of the answers at every level, and how many of them the schemas declare. */
  keys: { known: number; total: number };
  answered: number;
  broken: number;
  missing: number;
  withCost: number;
  withCitations: number;
  withConfidence: number;
  withWrappedValues: number;
  /** Where the answer may be, if that could not be decided. Any of them can be the answer path. */
  ambiguousPlaces: string[];
}

const byOrder = (a: { order: number }, b: { order: number }) => a.order - b.order;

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
  return warnings;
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
  const listed = all.slice(0, MAX_PROBLEMS);
  const unlisted = files.unlisted + all.length - listed.length;
  return [
    ...warningsOf(documents).map((message) => ({ file: "", message, warning: true as const })),
    ...listed.map(({ file, message }) => ({
      file: toStorable(file),
      message: toStorable(message),
    })),
    ...(unlisted ? [{ file: "", message: `${unlisted} more problems are not listed.` }] : []),
  ];
}

function formatsOf(documents: DocumentFindings[]): UploadCheck["formats"] {
  const formats = new Map<string, UploadCheck["formats"][number]>();
  for (const { format, place } of documents) {
    const key = `${format}\n${place}`;
    if (!formats.has(key)) formats.set(key, { format, place, documents: 0 });
    formats.get(key)!.documents++;
  }
  return [...formats.values()].sort((a, b) => b.documents - a.documents).slice(0, MAX_PLACES);
}

export function checkOf(findings: Findings, benchmarkSize: number): UploadCheck {
  const documents = findings.documents.toSorted(byOrder);
  const sum = (amount: (document: DocumentFindings) => number | boolean | undefined) =>
    documents.reduce((total, document) => total + Number(amount(document) ?? 0), 0);
  const first = documents.find(({ example }) => example !== undefined);
  return {
    formats: formatsOf(documents),
    example: first ? { id: first.id, file: first.file, text: first.example! } : null,
    keys: { known: sum(({ keys }) => keys?.known), total: sum(({ keys }) => keys?.total) },
    answered: sum(({ isBroken }) => !isBroken),
    broken: sum(({ isBroken }) => isBroken),
    missing: benchmarkSize - documents.length,
    withCost: sum(({ hasCost }) => hasCost),
    withCitations: sum(({ hasCitations }) => hasCitations),
    withConfidence: sum(({ hasConfidence }) => hasConfidence),
    withWrappedValues: sum(({ hasWrappedValues }) => hasWrappedValues),
    ambiguousPlaces: [...new Set(documents.flatMap(({ tie }) => tie ?? []))].slice(0, MAX_PLACES),
  };
}
