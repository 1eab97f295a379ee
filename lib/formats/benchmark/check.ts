import { plural } from "../../display";
import type { Convention } from "../../scoring";
import { groupBy } from "../../group-by";
import { folderOf } from "../disk/paths";
import { firstNames, guessOf, type Guess } from "../guess/guess";
import { sampleValues } from "../guess/samples";
import { toStorable } from "../parsing/text";
import type { LoadedDocument } from "./read";
import { truthProblems, type TruthProblem } from "./truth-problems";
import type { Benchmark, TruthFindings, TruthPicks } from "./types";

/** How a benchmark's files were read, to be shown before anything is stored or scored. */
export interface BenchmarkCheck extends Guess {
  documents: number;
  withTruth: number;
  /** The first few. A folder such as `results/` stands for many. */
  passedOverFiles: { count: number; names: string[] };
  conventions: Convention[];
  /** What was picked, by the user or in `benchmark.json`. */
  picks: TruthPicks;
  problems: TruthProblem[];
}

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
    problems: truthProblems(documents, benchmark),
  };
}
