import { plural } from "../../display";
import { fieldOfPath } from "../../json/path";
import type { Convention } from "../../scoring";
import { groupBy } from "../group-by";
import { firstNames, guessOf, type Guess } from "../guess/guess";
import type { HowRead } from "../guess/how-read";
import { sampleValues } from "../guess/samples";
import type { Problem } from "../predictions/types";
import { toStorable } from "../text";
import { folderOf } from "./document";
import type { LoadedDocument } from "./read";
import type { Benchmark, TruthFit, TruthPicks } from "./types";

/** How one document's ground truth was read. */
export interface TruthFindings extends HowRead, Omit<TruthFit, "unknownKeys"> {
  id: string;
  hasTruth: boolean;
  fieldsWithoutColumn: string[];
  conventions?: Convention[];
}

/** How a benchmark's files were read, to be shown before anything is stored or scored. */
export interface BenchmarkCheck extends Guess {
  documents: number;
  withTruth: number;
  /** The first few. A folder such as `results/` stands for many. */
  passedOverFiles: { count: number; names: string[] };
  conventions: Convention[];
  /** What was picked, by the user or in `benchmark.json`. */
  picks: TruthPicks;
  /** What decides scores, and may not be what the user means. */
  problems: Problem[];
}

const MAX_NAMED = 20;
const MAX_FILES = 12;
const MAX_CONVENTIONS = 100;

/** Gathers the findings of documents as they are loaded, without holding the documents. */
export class TruthLog {
  readonly findings: TruthFindings[] = [];
  /** The first by id is shown, in whatever order the documents come. */
  private sampled?: string;

  constructor(private readonly benchmark: Pick<Benchmark, "rulebook" | "layout">) {}

  add({ document: { id, schema, gold, unwrappedFrom }, notes }: LoadedDocument): void {
    const { fit, where = id, passedOver = [], fieldsWithoutColumn = [] } = notes;
    const { rulebook, layout } = this.benchmark;
    const isFirst = gold !== null && (this.sampled === undefined || id < this.sampled);
    const values = isFirst ? sampleValues(gold, schema, rulebook) : [];
    if (values.length) this.sampled = id;
    this.findings.push({
      id,
      hasTruth: gold !== null,
      format: notes.format ?? layout,
      place: notes.place || (unwrappedFrom ?? ""),
      nameKey: notes.nameKey,
      passedOver: [...passedOver, ...(fit?.unknownKeys ?? [])],
      guessedColumns: notes.guessedColumns,
      otherPlaces: notes.otherPlaces,
      sample: values.length ? { id, file: toStorable(where), values } : undefined,
      // A sheet says by its columns which fields it is about.
      fields: notes.where && notes.format !== "Sheet" ? fit?.fields : undefined,
      misfit: fit?.misfit,
      misshapen: fit?.misshapen,
      fieldsWithoutColumn,
      conventions: notes.conventions,
    });
  }
}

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
  const wrapped = documents.filter(
    ({ hasTruth, place, format, nameKey }) =>
      hasTruth && place && format === "Wrapped JSON" && !nameKey,
  );
  if (picks?.truthPath) return [];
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

function problemsOf(documents: TruthFindings[], benchmark: Benchmark): string[] {
  const unscored = firstNames(documents.flatMap((each) => each.fieldsWithoutColumn));
  const isAre = unscored.length > 1 ? "they are" : "it is";
  return [
    ...absentProblems(documents, benchmark),
    ...problemEach(
      documents.filter(({ misfit }) => misfit),
      ({ id, misfit, hasTruth }) =>
        `The ground truth of ${id} ${misfit}.${hasTruth ? "" : " So it is not scored."}`,
      "have ground truth that does not fit its schema",
    ),
    ...filelessProblems(documents, benchmark),
    ...unmentionedProblems(documents),
    ...shapeProblems(documents),
    ...wrapperProblems(documents, benchmark),
    ...(unscored.length
      ? [`The ground truth has no column for ${unscored.join(", ")}, so ${isAre} not scored.`]
      : []),
  ];
}

/** Many files of one folder are named by that folder. */
function byFolder(names: string[]): string[] {
  return [...groupBy(names, folderOf)].flatMap(([folder, files]) =>
    folder && files.length > 3 ? `${folder} (${plural(files.length, "file")})` : files,
  );
}

/** `documents` are in id order. */
export function checkBenchmark(benchmark: Benchmark, documents: TruthFindings[]): BenchmarkCheck {
  const { passedOver = [], ...found } = benchmark.found;
  const unused = byFolder(passedOver);
  const read = documents.filter(({ hasTruth, misfit }) => hasTruth || misfit);
  return {
    ...guessOf(read, found),
    documents: documents.length,
    withTruth: documents.filter(({ hasTruth }) => hasTruth).length,
    passedOverFiles: { count: unused.length, names: firstNames(unused).slice(0, MAX_FILES) },
    conventions: (documents[0]?.conventions ?? []).slice(0, MAX_CONVENTIONS),
    picks: benchmark.picks ?? {},
    problems: problemsOf(documents, benchmark).map((message) => ({
      file: "",
      message: toStorable(message),
    })),
  };
}
