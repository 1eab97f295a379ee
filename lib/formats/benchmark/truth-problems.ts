// What decides a benchmark's scores, and may not be what its maker means.
import { plural } from "../../display";
import { fieldOfPath } from "../../json/path";
import { groupBy } from "../../group-by";
import { firstNames } from "../guess/guess";
import type { Problem } from "../predictions/types";
import { toStorable } from "../parsing/text";
import type { Benchmark, TruthFindings } from "./types";

const MAX_NAMED = 20;

/** A problem for each of the first few documents, and one for the rest. */
function problemEach(
  documents: TruthFindings[],
  describe: (document: TruthFindings) => string,
  rest: string,
): string[] {
  const more = documents.length - MAX_NAMED;
  const summary = more > 0 ? [`${plural(more, "more document")} ${rest}.`] : [];
  return [...documents.slice(0, MAX_NAMED).map(describe), ...summary];
}

function absentProblems(documents: TruthFindings[], { found }: Benchmark): string[] {
  const absent = documents.filter(({ hasTruth, misfit }) => !hasTruth && !misfit);
  const [folder] = found.folders ?? [];
  if (absent.length === documents.length && (absent.length > 1 || folder)) {
    const advice = folder
      ? ` If it is in ${found.folders!.slice(0, 3).join(" or ")}, pick that (--truth-files).`
      : "";
    return [`No ground truth was found for these documents, so they are not scored.${advice}`];
  }
  return problemEach(
    absent,
    ({ id }) => `${id} has no ground truth yet, so it is not scored.`,
    "without ground truth are not scored",
  );
}

/** One for each field that comes first among a document's faults. */
function shapeProblems(documents: TruthFindings[]): string[] {
  const faulty = documents.filter(({ misshapen }) => misshapen);
  const byField = groupBy(faulty, ({ misshapen }) => fieldOfPath(misshapen!.split(" is ")[0]!));
  return [...byField.values()].slice(0, MAX_NAMED).map(([first, ...others]) => {
    const also = others.length
      ? ` The same goes for ${plural(others.length, "more document")}.`
      : "";
    return `In the ground truth of ${first!.id}, ${first!.misshapen}${also}`;
  });
}

/** A file of ground truth is expected to be just that, so reading only a part of it is said. */
function wrapperProblems(documents: TruthFindings[], { picks }: Benchmark): string[] {
  if (picks?.truthPath) return [];
  const wrapped = documents.filter(
    ({ hasTruth, place, format, nameKey }) =>
      hasTruth && place && format === "Wrapped JSON" && !nameKey,
  );
  return [...groupBy(wrapped, ({ place }) => place)]
    .slice(0, MAX_NAMED)
    .map(
      ([place, each]) =>
        `The ground truth of ${plural(each.length, "document")} has the schema's fields only inside "${place}", so it is read from there.`,
    );
}

/** Ground truth may leave out a blank, but a field that none of it has was likelier never checked. */
function unmentionedProblems(documents: TruthFindings[]): string[] {
  const mentions = documents.flatMap(({ fields, hasTruth }) =>
    Object.entries((hasTruth && fields) || {}),
  );
  const unmentioned = [...groupBy(mentions, ([key]) => key)]
    .filter(([, each]) => each.length > 1 && each.every(([, has]) => !has))
    .map(([key]) => key);
  if (!unmentioned.length) return [];
  return [
    `No document's ground truth has ${firstNames(unmentioned).join(", ")}, so any answer there counts as invented. If it was never checked, skip it in the rules or take it out of the schema.`,
  ];
}

/** A row of a table may be a note, or name its document wrongly. */
function filelessProblems(documents: TruthFindings[], { entries }: Benchmark): string[] {
  const withFile = new Set(entries.filter(({ file }) => file).map(({ id }) => id));
  if (!withFile.size) return [];
  return problemEach(
    documents.filter(({ id, nameKey, hasTruth }) => hasTruth && nameKey && !withFile.has(id)),
    ({ id }) =>
      `The ground truth names "${id}", which is none of the documents' files. It is scored all the same, so mend or remove it.`,
    "are in the ground truth and have no file",
  );
}

function misfitProblems(documents: TruthFindings[]): string[] {
  return problemEach(
    documents.filter(({ misfit }) => misfit),
    ({ id, misfit, hasTruth }) =>
      `The ground truth of ${id} ${misfit}.${hasTruth ? "" : " So it is not scored."}`,
    "have ground truth that does not fit its schema",
  );
}

function columnProblems(documents: TruthFindings[]): string[] {
  const fields = firstNames(documents.flatMap((each) => each.fieldsWithoutColumn));
  if (!fields.length) return [];
  const they = fields.length > 1 ? "they are" : "it is";
  return [`The ground truth has no column for ${fields.join(", ")}, so ${they} not scored.`];
}

const FINDERS = {
  absent: absentProblems,
  misfit: misfitProblems,
  "no file": filelessProblems,
  unmentioned: unmentionedProblems,
  shape: shapeProblems,
  wrapped: wrapperProblems,
  "no column": columnProblems,
};

export type TruthProblem = Problem & { cause: keyof typeof FINDERS };

export function truthProblems(documents: TruthFindings[], benchmark: Benchmark): TruthProblem[] {
  return Object.entries(FINDERS).flatMap(([cause, find]) =>
    find(documents, benchmark).map((message) => ({
      file: "",
      message: toStorable(message),
      cause: cause as TruthProblem["cause"],
    })),
  );
}
